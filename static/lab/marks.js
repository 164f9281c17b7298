/** The marks at the ends of lines. They are never numbers, which would read as places. */

import { COLOURS } from "../common/chart.js";
import { html } from "../common/dom.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcd";

/** @param {number} index below the limit on overlaid runs */
export const letterOf = (index) => LETTERS[index];

/** @param {string} name */
export const initialsOf = (name) => [...name].slice(0, 2).join("");

/**
 * The same mark, for a legend.
 * @param {number} index
 * @param {string} label
 */
export function seriesMark(index, label) {
  return html("span", { class: "series-mark", "data-series": index % COLOURS }, label);
}
