/** The pictures that the games on a grid share. */

import { svg } from "../../../common/dom.js";
import { PITCH, distance } from "./layout.js";

/** @import { Child } from "../../../common/dom.js" */
/** @import { Layout, Point, Spot } from "./types.js" */

/** @param {Point} point */
export const placeOf = ({ x, y }) => `translate(${x}px, ${y}px)`;

/**
 * @param {Point} point
 * @param {string} variant
 * @param {...Child} children drawn around the origin
 */
export function drawAt(point, variant, ...children) {
  const group = svg("g", { class: variant }, ...children);
  group.style.transform = placeOf(point);
  return group;
}

/**
 * @param {Point} point
 * @param {string} variant
 * @param {number} r
 */
export function drawCircle({ x, y }, variant, r) {
  return svg("circle", { class: variant, cx: x, cy: y, r });
}

/**
 * @param {Point} point
 * @param {string} variant
 * @param {number} [side]
 * @param {number} [rx]
 */
export function drawSquare({ x, y }, variant, side = PITCH, rx = 0) {
  const box = { x: x - side / 2, y: y - side / 2, width: side, height: side, rx };
  return svg("rect", { class: variant, ...box });
}

/**
 * @param {Point} point
 * @param {string} variant
 * @param {string} text
 */
export function drawText({ x, y }, variant, text) {
  return svg("text", { class: variant, x, y }, text);
}

/**
 * A circle as path data, to join with other shapes.
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
export const disc = (x, y, r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/**
 * @param {string} piece b or w
 * @param {number} r
 */
export function drawStone(piece, r) {
  const gleam = `M${-0.68 * r} ${-0.2 * r}A${0.7 * r} ${0.7 * r} 0 0 1 ${-0.2 * r} ${-0.68 * r}`;
  return svg(
    "g",
    { class: `grid-${piece}` },
    drawCircle({ x: 1.5, y: 3.5 }, "grid-shadow", r),
    svg("circle", { class: "grid-stone", r }),
    svg("path", { class: "grid-gleam", d: gleam }),
  );
}

/**
 * Letters along the top or the bottom, and numbers down the left.
 * @param {Layout} layout
 * @param {Point} letters from the centres of the outer row; downwards for the bottom one
 * @param {number} numbers leftwards from the centres of the first column
 */
export function drawCoordinates({ cells }, letters, numbers) {
  const lettered = letters.y > 0 ? Math.max(...cells.map(({ row }) => row)) : 0;
  return cells.flatMap(({ name, row, column, x, y }) => [
    row === lettered && drawText({ x: x + letters.x, y: y + letters.y }, "grid-name", name[0]),
    column === 0 &&
      drawText({ x: x - numbers - (name.length > 2 ? 16 : 0), y }, "grid-name", name.slice(1)),
  ]);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} back how far short of `to`
 */
export function shortOf(from, to, back) {
  const share = back / distance(from, to);
  return { x: to.x + (from.x - to.x) * share, y: to.y + (from.y - to.y) * share };
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} variant
 * @param {number} width
 */
export function drawArrow(from, to, variant, width) {
  const [tip, half, head] = [distance(from, to) - 10, width / 2, 6 + width * 0.7];
  const neck = tip - 1.3 * head;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return svg("path", {
    class: variant,
    d: `M24 ${-half}H${neck}V${-head}L${tip} 0 ${neck} ${head}V${half}H24z`,
    transform: `translate(${from.x} ${from.y}) rotate(${degrees})`,
  });
}

/**
 * A move that is proposed.
 * @param {Spot[]} path
 */
export function drawSketch([first, second]) {
  if (second) return drawArrow(first, second, "grid-sketch", 11);
  return first && drawCircle(first, "grid-sketch grid-ring", 49);
}

/**
 * Four corners around the keyboard's spot.
 * @param {Point} point
 */
export function drawCursor(point) {
  const d = "M-46-22v-24h24M22-46h24v24M46 22v24h-24M-22 46h-24v-24";
  return drawAt(point, "grid-cursor", svg("path", { d }), svg("path", { d }));
}

/**
 * Lines along a spot's row and column, which show past the finger that hides it.
 * @param {Spot} spot
 * @param {Layout} layout
 */
export function drawCrosshair({ row, column }, { cells }) {
  const lines = [
    cells.filter((each) => each.row === row),
    cells.filter((each) => each.column === column),
  ];
  const d = lines.map((line) => `M${line.map(({ x, y }) => `${x} ${y}`).join(" ")}`).join("");
  return svg("path", { class: "grid-crosshair", d });
}

/**
 * A jagged burst behind a king or a lion that is attacked.
 * @param {Point} point
 */
export function drawCheck(point) {
  const corners = Array.from({ length: 32 }, (_, index) => {
    const [angle, r] = [(index * Math.PI) / 16, index % 2 ? 43 : 58];
    return `${r * Math.cos(angle)},${r * Math.sin(angle)}`;
  });
  return drawAt(point, "grid-check", svg("polygon", { points: corners.join(" ") }));
}
