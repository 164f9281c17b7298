/** A card with a chart for each curve, in #charts or #more-charts. #across chooses what they are drawn against. */

import { COLOURS, mountChart } from "../common/chart.js";
import { byId, html, setText } from "../common/dom.js";
import { percent } from "../common/figures.js";
import { formatNumber } from "../common/i18n.js";

/** @import { Series } from "../common/chart.js" */
/** @import { Curve } from "./types.js" */

/**
 * @param {number | null | undefined} value
 * @param {{share: boolean}} curve
 */
export function formatValue(value, { share }) {
  if (value === null || value === undefined) return "–";
  if (share) return percent(value, 1);
  return formatNumber(value, 0, Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : {});
}

/**
 * A lone line's `result`, or else its latest value, stands beside the title.
 * @param {Curve[]} curves
 * @param {(across: string, curve: Curve) => (Series & {result?: string})[]} linesOf
 * @returns {() => void} draws them all
 */
export function mountCharts(curves, linesOf) {
  const across = /** @type {HTMLSelectElement} */ (byId("across"));
  const drawers = curves.map((curve) => {
    const [plot, latest] = [html("div", { class: "lab-plot" }), html("strong")];
    const heading = html("div", { class: "row spread" }, html("h2", {}, curve.title), latest);
    const explanation = html("p", { class: "muted small" }, curve.explanation);
    const card = html("figure", { class: "card", "data-metric": curve.metric }, heading, plot);
    card.append(explanation);
    const folded = curve.for_experts && document.getElementById("more-charts");
    (folded || byId("charts")).append(card);
    if (folded) folded.closest("details")?.removeAttribute("hidden");
    const options = { ...curve, across: "", fractions: true, fits: true };
    const drawChart = mountChart(plot, options);
    return () => {
      const lines = linesOf(across.value, curve);
      options.across = across.selectedOptions[0].text;
      drawChart(lines);
      const lone = lines.length === 1 ? lines[0] : null;
      setText(latest, lone ? (lone.result ?? formatValue(lone.points.at(-1)?.[1], curve)) : "");
    };
  });
  const draw = () => drawers.forEach((each) => each());
  across.addEventListener("change", draw);
  return draw;
}

// Lines are marked with letters, since numbers would read as places.
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcd";

/** @param {number} index below the limit on overlaid runs */
export const letterOf = (index) => LETTERS[index];

/** @param {string} name */
export const initialsOf = (name) => [...name].slice(0, 2).join("");

/**
 * A line's mark, for a legend.
 * @param {number} index
 * @param {string} label
 */
export function seriesMark(index, label) {
  return html("span", { class: "series-mark", "data-series": index % COLOURS }, label);
}
