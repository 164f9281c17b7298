/** The usual view of a failure: a search in the stepper, or a board of 2048 with marked cells. */

import { fill, html } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { loadBoard } from "../live/load-board.js";
import { Controls } from "../stepper/controls.js";
import { mountStepper } from "../stepper/stepper.js";

/** @import { FailureOptions } from "./types.js" */

/**
 * Expected beside actual, if both are numbers.
 * @param {FailureOptions["failure"]} failure
 */
function comparison({ expected, actual }) {
  if (typeof expected !== "number" || typeof actual !== "number") return null;
  /** @type {(name: string, value: number) => HTMLElement} */
  const pair = (name, value) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, formatNumber(value, 0, { maximumFractionDigits: 6 })));
  return html("dl", { class: "exercise-figures differs" }, pair(gettext("Expected"), expected), pair(gettext("Your code"), actual));
}

/**
 * @param {HTMLElement} element
 * @param {{trace: import("../stepper/types.js").Trace, at: number}} drawing
 */
async function mountTrace(element, { trace, at }) {
  const [tree, controls] = [html("div"), new Controls()];
  element.append(tree, controls.element);
  controls.attach(await mountStepper(tree, trace), at);
  return { close: () => controls.attach(null, 0) };
}

/**
 * @param {HTMLElement} element
 * @param {{board: number[][], marks?: [row: number, column: number][]}} drawing
 */
async function mountBoard(element, { board, marks = [] }) {
  const square = html("div");
  element.append(html("div", { class: "exercise-square" }, square));
  (await loadBoard("play/twenty48")).mountTile(square, {}).show({ cells: board.flat() });
  const cells = square.querySelectorAll("[role=cell]");
  for (const [row, column] of marks) cells[row * board.length + column]?.classList.add("exercise-marked");
  return { close() {} };
}

/**
 * @param {HTMLElement} element
 * @param {FailureOptions} options
 */
export function mount(element, { failure }) {
  const { drawing } = failure;
  element.classList.add("stack");
  if (drawing.trace) return mountTrace(element, drawing);
  fill(element, comparison(failure));
  return mountBoard(element, drawing);
}
