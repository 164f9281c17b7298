import { fill, html, setText } from "../../common/dom.js";
import { formatNumber } from "../../common/i18n.js";

/**
 * A row of labelled numbers.
 * @template {string} Name
 * @param {HTMLElement} element a `dl`
 * @param {Record<Name, string>} labels
 * @returns {(values: Record<Name, number>) => void} draws
 */
export function mountScores(element, labels) {
  const names = /** @type {Name[]} */ (Object.keys(labels));
  const numbers = names.map((name) => html("dd", { "data-figure": name }, "0"));
  const boxes = names.map((name, n) => html("div", {}, html("dt", {}, labels[name]), numbers[n]));
  element.classList.add("t48-scores");
  fill(element, ...boxes);
  return (values) => names.forEach((name, n) => setText(numbers[n], formatNumber(values[name])));
}
