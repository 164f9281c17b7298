/** A one-file game's pictures. Its own are shown as images, in which nothing runs or loads. */

import { svg } from "../../../common/dom.js";
import { drawSquare, drawText } from "../grid/art.js";
import { PITCH } from "../grid/layout.js";

/** @import { Layout, Point } from "../grid/types.js" */
/** @import { Art, Look } from "./types.js" */

const ORIGIN = { x: 0, y: 0 };
const CELL = { x: -PITCH / 2, y: -PITCH / 2, width: PITCH, height: PITCH };
const PLAIN_CELL = '<rect x="-48" y="-48" width="96" height="96" rx="9" fill="#f3ead6"/>';
/** @type {Record<string, string>} */
const STROKES = { x: "M-25-25 25 25M25-25-25 25", o: "M0-27a27 27 0 1 0 .01 0z" };

/**
 * Each board of a page gets a copy of one element, and the browser decodes its picture once.
 * @param {string} markup
 * @param {Layout["box"]} box
 */
function image(markup, box) {
  const viewBox = `${box.x} ${box.y} ${box.width} ${box.height}`;
  const whole = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}">${markup}</svg>`;
  return svg("image", { href: `data:image/svg+xml,${encodeURIComponent(whole)}`, ...box });
}

/**
 * One image for all cells, so that a board costs the same however many it has.
 * @param {Layout} layout
 * @param {string[]} pictures which alternate as on a chessboard, with the last at the bottom left
 */
function tiled({ cells, box }, pictures) {
  const last = Math.max(...cells.map(({ row }) => row));
  const kinds = pictures.map((markup, at) => `<g id="cell-${at}">${markup}</g>`);
  const uses = cells.map(({ row, column, x, y }) => {
    const kind = (last - row + column + 1) % pictures.length;
    return `<use href="#cell-${kind}" x="${x}" y="${y}"/>`;
  });
  return image(`<defs>${kinds.join("")}</defs>${uses.join("")}`, box);
}

/**
 * @param {Art} art
 * @param {Layout} layout
 */
export function drawGround({ cell, dark_cell: dark, frame }, layout) {
  return [
    svg("rect", { ...layout.box, rx: 14, fill: frame }),
    tiled(layout, [cell || PLAIN_CELL, dark].filter(Boolean)),
  ];
}

/**
 * @param {Art} art
 * @param {Layout} layout
 */
export function drawFront({ front, frame }, layout) {
  if (!front) return [];
  const { x, y, width, height } = layout.box;
  const side = -x - PITCH / 2 + 1;
  const box = { x: x + side / 2, y: y + side / 2, width: width - side, height: height - side };
  const rim = svg("rect", { ...box, rx: 2, fill: "none", stroke: frame, "stroke-width": side });
  return [tiled(layout, [front]), rim];
}

/**
 * A piece that the file has no picture of.
 * @param {string} piece
 * @param {string} [color] of its seat
 */
function drawPlain(piece, color) {
  const isPlain = /^[ -~]+$/.test(piece);
  const stroke = STROKES[piece.toLowerCase()];
  if (color && piece.length === 1 && stroke) {
    return svg("path", { class: "file-stroke", d: stroke, stroke: color });
  }
  const isDisc = color && isPlain;
  const label = drawText(ORIGIN, "file-label", piece);
  const size = Math.min(isDisc ? 40 : 58, (isDisc ? 100 : 140) / (isPlain ? piece.length : 1 + piece.length / 4));
  label.style.fontSize = `${size}px`;
  if (!isDisc) return label;
  label.style.fill = inkOn(color);
  return svg("g", {}, svg("circle", { class: "file-disc", r: 37, fill: color }), label);
}

/**
 * @param {Look} look
 * @returns {(piece: string) => SVGElement}
 */
export function pieceDrawer({ art, grid }) {
  const owners = new Map(Object.entries(grid?.owners ?? {}));
  const own = new Map(Object.entries(art.pieces).map(([name, markup]) => [name, image(markup, CELL)]));
  return (piece) =>
    /** @type {SVGElement | undefined} */ (own.get(piece)?.cloneNode()) ??
    drawPlain(piece, art.colors[owners.get(piece) ?? -1]);
}

/** @param {string} color as #rrggbb */
export function inkOn(color) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(color.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "#1e2226" : "#ffffff";
}

/**
 * A stroke through cells in a straight row, and a frame around any others.
 * @param {Point[]} cells in the order of the board
 */
export function drawLine(cells) {
  const [first, last] = [cells[0], cells[cells.length - 1]];
  const isOnIt = (/** @type {Point} */ { x, y }) =>
    (x - first.x) * (last.y - first.y) === (y - first.y) * (last.x - first.x);
  if (cells.length < 2 || !cells.every(isOnIt)) {
    return cells.map((cell) => drawSquare(cell, "file-line", 88, 14));
  }
  const d = `M${first.x} ${first.y} ${last.x} ${last.y}`;
  return [svg("path", { class: "file-line-edge", d }), svg("path", { class: "file-line", d })];
}
