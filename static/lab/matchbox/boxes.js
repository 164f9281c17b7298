/** Pictures of boxes: the position on the label, and every bead. */

import { svg } from "../../common/dom.js";
import { formatNumber } from "../../common/i18n.js";
import { drawGround, pieceDrawer } from "../../play/boards/file/art.js";
import { PITCH } from "../../play/boards/grid/layout.js";

/** @import { Look } from "../../play/boards/file/types.js" */
/** @import { Machine } from "./machine.js" */
/** @import { Seen } from "./types.js" */

/**
 * @typedef {object} Manner
 * @property {boolean} [isLarge] with numbers
 * @property {number} [drawn] the kind of bead that was drawn
 * @property {number} [change] what the game's end did to that kind
 */

const CELLS = Array.from({ length: 9 }, (_, at) => {
  const [row, column] = [Math.floor(at / 3), at % 3];
  return { row, column, x: column * PITCH, y: row * PITCH, name: "" };
});
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * @param {{x: number, y: number}} at
 * @param {string} text
 * @param {string} name
 */
const drawText = ({ x, y }, text, name) => svg("text", { x, y, class: name }, text);

/**
 * @param {{x: number, y: number}} at
 * @param {number} r
 * @param {number} kind
 * @param {boolean} [hasNumber]
 */
function drawBead({ x, y }, r, kind, hasNumber) {
  const shine = svg("circle", { class: "matchbox-shine", cx: x - 0.45 * r, cy: y - 0.5 * r, r: 0.17 * r });
  const number = hasNumber && drawText({ x, y }, formatNumber(kind + 1), "matchbox-number");
  return svg("g", { class: "matchbox-bead" }, svg("circle", { cx: x, cy: y, r }), shine, number);
}

/**
 * One path for all of a cell's beads, since a page has hundreds of cells.
 * @param {{x: number, y: number}} at
 * @param {number} count
 */
function drawHeap({ x, y }, count) {
  const r = Math.min(12, 33 / Math.sqrt(count + 1));
  const circles = Array.from({ length: count }, (_, n) => {
    const [far, angle] = [count > 1 ? 1.2 * r * Math.sqrt(n + 0.5) : 0, n * GOLDEN_ANGLE];
    return `M${x + far * Math.cos(angle) - r} ${y + far * Math.sin(angle)}a${r} ${r} 0 1 0 0-.01z`;
  });
  return svg("path", { class: "matchbox-heap", d: circles.join("") });
}

/** @param {{x: number, y: number}[]} ends */
function drawArrow([from, to]) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  const [neck, tip] = [length - 24, length + 12];
  const d = `M20-8H${neck}v-14L${tip} 0 ${neck} 22v-14H20z`;
  return svg("path", { class: "matchbox-arrow", d, transform: `translate(${from.x} ${from.y}) rotate(${angle})` });
}

/** @typedef {(beads: number[], path: {x: number, y: number}[], kind: number, manner: Manner) => (Node | false | undefined)[]} KindDrawer */

/** @type {KindDrawer} */
function drawInTray(beads, [from, to], kind, { isLarge, drawn, change }) {
  const place = { x: 100 + 78 * (kind - (beads.length - 1) / 2), y: 316 };
  const middle = { x: 0.55 * from.x + 0.45 * to.x, y: 0.55 * from.y + 0.45 * to.y };
  const [bead, isDrawn] = [drawBead(place, 33, kind, isLarge), kind === drawn];
  const rings = [
    svg("circle", { class: "matchbox-hollow", cx: place.x, cy: place.y, r: 30 }),
    isDrawn && svg("circle", { class: "matchbox-ring", cx: place.x, cy: place.y, r: 40 }),
  ];
  if (beads[kind]) return [...rings, drawArrow([from, to]), isLarge && drawBead(middle, 22, kind, true), bead];
  const going = isDrawn && Boolean(change) && svg("g", { class: "matchbox-going" }, bead);
  return [...rings, isLarge && drawText(place, "×", "matchbox-cross"), going];
}

/** @type {KindDrawer} */
function drawOnCell(beads, [{ x, y }], kind, { drawn, change }) {
  const heap = drawHeap({ x, y }, beads[kind]);
  if (kind !== drawn) return [heap];
  const ring = svg("rect", { class: "matchbox-ring", x: x - 45, y: y - 45, width: 90, height: 90, rx: 10 });
  const text = change ? formatNumber(change, 0, { signDisplay: "always" }) : "";
  return [ring, heap, drawText({ x: x + 18, y: y - 26 }, text, "matchbox-change")];
}

/**
 * Where pieces move, a label has arrows and the beads lie below it. Where they are placed, each
 * move's beads lie on its cell.
 * @param {Machine} machine
 * @param {Look} look
 */
export function boxDrawer(machine, look) {
  const hasTray = Boolean(look.grid?.has_steps);
  const box = { x: -52, y: -52, width: 304, height: 304 };
  const ground = svg("g", {}, ...drawGround(look.art, /** @type {any} */ ({ cells: CELLS, box })));
  const drawPiece = pieceDrawer(look);

  /**
   * @param {Seen | null} seen null for a shut box
   * @param {Manner} [manner]
   */
  return (seen, manner = {}) => {
    const height = hasTray ? 440 : 340;
    const picture = svg(
      "svg",
      { class: "matchbox-box", viewBox: `-70 -70 340 ${height}`, "aria-hidden": "true" },
      hasTray && svg("rect", { class: "matchbox-tray", x: -62, y: 240, width: 324, height: 126, rx: 10 }),
      svg("rect", { class: "matchbox-sleeve", x: -68, y: -68, width: 336, height: 336, rx: 16 }),
    );
    if (!seen) {
      picture.append(drawText({ x: 100, y: 100 }, "?", "matchbox-shut"));
      return picture;
    }
    const { cells, moves, followers } = machine.positions[seen.position];
    const placeOf = (/** @type {number} */ cell) => CELLS[seen.order[cell]];
    const pieces = [...cells].flatMap((piece, cell) => {
      const { x, y } = placeOf(cell);
      return piece === "." ? [] : svg("g", { transform: `translate(${x} ${y}) scale(.86)` }, drawPiece(piece));
    });
    const beads = machine.beads(seen.position);
    const kinds = followers.map((next, kind) => {
      const [path] = moves.filter(([, to]) => to === next)[0];
      const parts = (hasTray ? drawInTray : drawOnCell)(beads, path.map(placeOf), kind, manner);
      const isPassed = manner.drawn !== undefined && manner.drawn !== kind && !manner.change;
      return svg("g", { "data-kind": kind, "data-beads": beads[kind], class: isPassed && "matchbox-passed" }, ...parts);
    });
    picture.append(ground.cloneNode(true), ...pieces, ...kinds);
    return picture;
  };
}
