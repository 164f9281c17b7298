/** The host's forms for exercises, whose times are those of the browser's time zone. */

import "../classroom/forms.js";
import { fillTime, showTimes } from "../classroom/times.js";

for (const input of document.querySelectorAll("input")) {
  if (input.dataset.at) fillTime(input, input);
}
showTimes(document);

// To read one exercise through the whole class, the next student's page opens at the same one.
for (const link of document.querySelectorAll("a")) {
  if (link.rel === "next" || link.rel === "prev") link.hash = location.hash;
}
