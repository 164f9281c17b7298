import { COLOURS } from "../site/chart.js";
import { html } from "../site/dom.js";

/**
 * The numbered mark at the end of a line, for its legend.
 * @param {number} index
 */
export function seriesMark(index) {
  return html("span", { class: "series-mark", "data-series": index % COLOURS }, String(index + 1));
}
