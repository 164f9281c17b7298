/** Deadlines are typed and shown in the browser's time zone, whatever the server's is. */

import { formatMoment } from "../common/figures.js";

const MINUTE = 60000;

/** @param {HTMLElement} time */
function dateOf(time) {
  return new Date(1000 * Number(time.dataset.at));
}

/** @param {ParentNode} within */
export function showTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    time.textContent = formatMoment(dateOf(time));
  }
}

/** @param {string} name */
function inputNamed(name) {
  return /** @type {HTMLInputElement | null} */ (document.querySelector(`input[name="${name}"]`));
}

for (const time of document.querySelectorAll("time")) {
  const [date, input] = [dateOf(time), inputNamed(time.dataset.field ?? "")];
  const onTheWall = new Date(date.getTime() - date.getTimezoneOffset() * MINUTE);
  if (input) input.value = onTheWall.toISOString().slice(0, "2000-01-01T00:00".length);
}
const zone = inputNamed("zone");
if (zone) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
showTimes(document);
