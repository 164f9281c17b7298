/** Has the server load the learner while its form is read, so that a run starts at once. */

import { postForJson } from "../common/fetch-json.js";

// Without it the run merely starts later.
postForJson("prepare").catch(() => {});
