/** Follows a review that is under way, and shows it once it is done. */

import { followJob } from "../jobs/progress.js";
import { reloadWhenServed } from "../common/fetch-json.js";

const place = document.querySelector("[data-job]");
if (place instanceof HTMLElement) {
  followJob(place, place.dataset.job ?? "").then(reloadWhenServed);
}
