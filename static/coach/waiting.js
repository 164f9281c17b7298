/** Follows the reviews that are under way, and reloads the page once they are done. */

import { followJob } from "../jobs/progress.js";

const places = [...document.querySelectorAll("div")].filter(({ dataset }) => dataset.job);

/** Reloading must not take away what someone is typing or uploading. */
function reloadIfIdle() {
  if (!document.querySelector("[data-keep], input:focus")) location.reload();
}

Promise.all(places.map((place) => followJob(place, place.dataset.job ?? ""))).then(
  (ends) => ends.length && reloadIfIdle(),
);
