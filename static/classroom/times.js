/** Moments that the server gives as Unix times, shown in the browser's time zone. */

import { formatMoment } from "../common/figures.js";

const MINUTE = 60000;

/** @param {HTMLElement} element */
function dateOf(element) {
  return new Date(1000 * Number(element.dataset.at));
}

/**
 * Fills each `<time data-at>`.
 * @param {ParentNode} within
 */
export function showTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    time.textContent = formatMoment(dateOf(time));
  }
}

/**
 * Sets a field for a date and time to the `data-at` of an element.
 * @param {HTMLInputElement} input
 * @param {HTMLElement} source
 */
export function fillTime(input, source) {
  const date = dateOf(source);
  const local = new Date(date.getTime() - date.getTimezoneOffset() * MINUTE);
  input.value = local.toISOString().slice(0, "2000-01-01T00:00".length);
}
