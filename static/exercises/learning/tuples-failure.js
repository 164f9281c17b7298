/** A failure of the n-tuple learner: each board of the case, with its tuples and their weights. */

import { html } from "../../common/dom.js";
import { loadStyles } from "../../common/styles.js";
import { mount as mountBoard } from "../../play/twenty48/board.js";
import { exactly, fillComparison } from "./comparison.js";

/** @import { FailureOptions } from "../types.js" */
/** @import { TuplesDrawing } from "./types.js" */

const STYLES = ["play/twenty48/board.css", "common/chart.css", "exercises/learning/learning.css"];

/**
 * @param {TuplesDrawing} drawing
 * @param {TuplesDrawing["boards"][number]} board
 */
function figureOf({ tuples, wrong }, { label, cells, entries }) {
  const square = html("div");
  mountBoard(square).show({ cells });
  const places = square.querySelectorAll("[role=cell]");
  tuples.forEach((tuple, number) => {
    const letter = entries[number][0][0];
    for (const cell of tuple) places[cell].append(html("span", { class: "learning-tuple", "data-series": number }, html("b", {}, letter)));
  });
  const weights = entries.map(([entry, weight], number) =>
    html("li", { "data-series": number, class: entry === wrong?.entry && "wrong" }, html("code", {}, entry), ` ${exactly(weight)}`),
  );
  return html("figure", {}, html("figcaption", {}, html("code", {}, label)), square, html("ul", {}, ...weights));
}

/**
 * @param {HTMLElement} element
 * @param {FailureOptions} options
 */
export async function mount(element, { failure }) {
  /** @type {TuplesDrawing} */
  const drawing = failure.drawing;
  await Promise.all(STYLES.map(loadStyles));
  const figures = drawing.boards.map((board) => figureOf(drawing, board));
  fillComparison(element, drawing, html("div", { class: "learning-boards" }, ...figures));
  return { close() {} };
}
