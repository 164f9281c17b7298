/** The board's pictures. */

import { svg } from "../../../common/dom.js";
import { drawCircle, placeOf } from "../grid/art.js";
import { SIDE, SQUARES, centreOf, pathOf } from "./squares.js";

const FRAME = 18;
export const VIEW_BOX = `${-FRAME} ${-FRAME} ${8 * SIDE + 2 * FRAME} ${8 * SIDE + 2 * FRAME}`;
const CROWN = "M-19 13-23-12-10-2 0-19 10-2 23-12 19 13z";
const SKETCHED_MOVES = 3;

/**
 * @param {number} square
 * @param {number} seat
 * @param {string} variant
 */
export function drawSquare(square, seat, variant) {
  const { x, y } = centreOf(square, seat);
  const box = { x: x - SIDE / 2, y: y - SIDE / 2, width: SIDE, height: SIDE };
  return svg("rect", { class: variant, ...box, "data-square": square });
}

/** @param {number} seat */
export function drawGround(seat) {
  const outer = 8 * SIDE + 2 * FRAME;
  const frame = { x: -FRAME, y: -FRAME, width: outer, height: outer, rx: FRAME };
  return [
    svg("rect", { class: "ck-frame", ...frame }),
    svg("rect", { class: "ck-light", width: 8 * SIDE, height: 8 * SIDE }),
    ...SQUARES.flatMap((square) => {
      const { x, y } = centreOf(square, seat);
      const number = svg("text", { class: "ck-number", x: x - 47, y: y - 35 }, String(square));
      return [drawSquare(square, seat, "ck-dark"), number];
    }),
  ];
}

/**
 * @param {string} cell b or w, in capitals for a king
 * @param {number} square
 * @param {number} seat
 */
export function drawPiece(cell, square, seat) {
  const isKing = cell !== cell.toLowerCase();
  const piece = svg(
    "g",
    { class: `ck-piece ck-${cell.toLowerCase()}`, "data-piece": square },
    svg("circle", { class: "ck-rim", r: 37, cy: isKing ? 8 : 4 }),
    svg("circle", { class: "ck-top", r: 37 }),
    isKing
      ? svg("path", { class: "ck-crown", d: CROWN })
      : svg("circle", { class: "ck-dish", r: 23 }),
  );
  piece.style.transform = placeOf(centreOf(square, seat));
  return piece;
}

/**
 * A ring around a piece that may move, or a dot where it may go.
 * @param {number} square
 * @param {number} seat
 * @param {{isTarget: boolean, hasCursor: boolean}} manner
 */
export function drawChoice(square, seat, { isTarget, hasCursor }) {
  const variant = `${isTarget ? "ck-target" : "ck-movable"}${hasCursor ? " ck-cursor" : ""}`;
  return drawCircle(centreOf(square, seat), variant, isTarget ? 17 : 43);
}

/**
 * The first moves of a line of play, numbered.
 * @param {string[]} actions
 * @param {number} seat
 */
export function drawLine(actions, seat) {
  const arrows = actions.slice(0, SKETCHED_MOVES).map((action, index) => {
    const points = pathOf(action).map((square) => centreOf(square, seat));
    const { x, y } = points[points.length - 1];
    return svg(
      "g",
      { class: `ck-arrow${index % 2 ? " ck-reply" : ""}` },
      svg("polyline", { points: points.map((point) => `${point.x},${point.y}`).join(" ") }),
      svg("circle", { cx: x, cy: y, r: 19 }),
      actions.length > 1 && svg("text", { x, y }, String(index + 1)),
    );
  });
  return arrows.reverse();
}
