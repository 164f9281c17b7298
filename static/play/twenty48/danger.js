/** The curve of a game's danger over its moves, with marks and a cursor. */

import { fill, html, svg } from "../../common/dom.js";
import { percent } from "../../common/figures.js";
import { formatNumber, gettext } from "../../common/i18n.js";

/**
 * @typedef {object} Dangers
 * @property {number} start the number of moves before the curve
 * @property {number} stride how many moves each value stands for
 * @property {number[]} dangers from 0 to 1
 * @property {{move: number, label: Node | string}[]} [marks] the first wins where two overlap
 * @property {number | null} [cursor] a move
 */

/** The last of each is the top. A game without a close call gets the lower scale. */
const [LOW_LINES, LINES] = [[0.01, 0.05, 0.25], [0.05, 0.25, 1]];
const LEAST_VALUES = 20;
const MARK_EMS = 4.7;

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} percents
 */
function placed(element, percents) {
  for (const [side, value] of Object.entries(percents)) element.style.setProperty(side, `${value}%`);
  return element;
}

/**
 * @param {HTMLElement} element needs danger.css, and may be given a height
 * @param {(move: number) => void} [pick] hears the move under a click or a drag
 * @returns {(curve: Dangers) => void} draws
 */
export function mountDanger(element, pick) {
  const [area, line] = [svg("polygon"), svg("polyline")];
  const picture = svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, area, line);
  const rules = LINES.map(() => html("i"));
  const [marked, axis] = [html("div", { class: "t48-marks" }), html("p")];
  const pointer = html("div", { class: "t48-cursor", hidden: true });
  const plot = html("div", { class: "t48-plot" }, ...rules, picture, marked, pointer);
  let [first, last, span] = [0, 0, 1];
  element.classList.add("t48-danger");
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", gettext("Danger over the moves"));
  fill(element, plot, axis);

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.type === "pointerdown") plot.setPointerCapture(event.pointerId);
    if (!plot.hasPointerCapture(event.pointerId)) return;
    const { left, width } = plot.getBoundingClientRect();
    const move = Math.round(first + (span * (event.clientX - left)) / width);
    pick?.(Math.min(Math.max(move, first), last));
  }
  if (pick) {
    plot.classList.add("pickable");
    plot.addEventListener("pointerdown", follow);
    plot.addEventListener("pointermove", follow);
  }

  return ({ start, stride, dangers, marks = [], cursor = null }) => {
    [first, last] = [start, start + stride * dangers.length];
    span = stride * Math.max(dangers.length, LEAST_VALUES);
    /** @param {number} move */
    const across = (move) => (100 * (move - first)) / span;
    const lines = Math.max(...dangers) > LOW_LINES[2] ? LINES : LOW_LINES;
    // In percent from the top. Most of a game lies near zero, which the root spreads out.
    const heightOf = (/** @type {number} */ danger) => 100 - 100 * Math.sqrt(danger / lines[2]);
    lines.forEach((danger, n) => {
      fill(placed(rules[n], { top: heightOf(danger) }), html("span", {}, percent(danger)));
    });
    const points = dangers.map((danger, n) => [across(start + (n + 0.5) * stride), heightOf(danger)]);
    const feet = points.length ? [points[points.length - 1][0], 100, points[0][0], 100] : [];
    line.setAttribute("points", points.join(" "));
    area.setAttribute("points", [...points, feet].join(" "));
    /** @type {number[]} */
    const taken = [];
    const distance = (100 * MARK_EMS * parseFloat(getComputedStyle(plot).fontSize)) / plot.clientWidth;
    const flags = marks.map(({ move, label }) => {
      const left = across(move);
      if (taken.some((other) => Math.abs(other - left) < distance)) return null;
      taken.push(left);
      return placed(html("div", {}, html("span", {}, label)), { left });
    });
    fill(marked, ...flags);
    pointer.hidden = cursor === null;
    placed(pointer, { left: across(cursor ?? first) });
    const ends = [formatNumber(first), gettext("Moves"), formatNumber(first + span)];
    fill(axis, ...ends.map((text) => html("span", {}, text)));
  };
}
