/** The host's forms for exercises, whose times are those of the browser's time zone. */

import "../classroom/forms.js";
import { fillTime, showTimes } from "../classroom/times.js";

for (const input of document.querySelectorAll("input")) {
  if (input.dataset.at) fillTime(input, input);
}
showTimes(document);
