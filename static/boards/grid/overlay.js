/** A network's policy or Q, drawn over the moves. */

import { html, svg } from "../../site/dom.js";
import { drawArrow, drawAt, drawSquare, drawText, shortOf } from "./art.js";
import { distance, pathOf } from "./layout.js";
import { actionText, percent, signed } from "./wording.js";

/** @import { Mode, Weighed } from "../types.js" */
/** @import { Layout, Point, Spot } from "./types.js" */

/** @typedef {{action: string, amount: number, path: Spot[]}} Move */

const ORIGIN = { x: 0, y: 0 };
const MOST_ARROWS = 8;
const LEAST_DRAWN = 0.005;
const LEAST_LABELLED = 0.045;
const [LOSS, EVEN, WIN] = [
  [245, 130, 50],
  [205, 208, 210],
  [70, 160, 255],
];

/** @param {number} q */
export function colourOf(q) {
  // Most values of an open game are near 0, so the colours change fastest there.
  const [end, share] = [q < 0 ? LOSS : WIN, Math.min(1, Math.abs(q)) ** 0.7];
  return `rgb(${EVEN.map((even, at) => Math.round(even + (end[at] - even) * share)).join(" ")})`;
}

/**
 * @param {number} amount
 * @param {Mode} mode
 */
function labelOf(amount, mode) {
  return mode === "q"
    ? signed(amount)
        .replace(/0(?=[.,])/, "")
        .replace(/[.,]00$/, "") || "0"
    : percent(amount);
}

/**
 * @template {SVGElement | HTMLElement} Mark
 * @param {Mark} mark
 * @param {Move} move
 * @param {Mode} mode
 */
function tinted(mark, { action, amount }, mode) {
  mark.classList.add(`grid-${mode}`);
  mark.dataset.action = action;
  if (mode === "q") mark.style.setProperty("--tint", colourOf(amount));
  return mark;
}

/**
 * @param {Move} move
 * @param {Mode} mode
 * @param {boolean} isCovered by a stone, which must still show
 */
function drawTile(move, mode, isCovered) {
  const { amount, path } = move;
  const isLabelled = mode === "q" || amount >= LEAST_LABELLED;
  const ofPolicy = isLabelled ? 44 + 40 * Math.sqrt(amount) : 170 * Math.sqrt(amount);
  const side = Math.min(isCovered ? 56 : 84, mode === "q" ? 76 : ofPolicy);
  const label = drawText(ORIGIN, "grid-figure", labelOf(amount, mode));
  label.style.fontSize = `${side * (amount > 0.995 ? 0.34 : 0.41)}px`;
  const tile = drawSquare(ORIGIN, "grid-tint", side, side / 5);
  return tinted(drawAt(path[0], "", tile, isLabelled && label), move, mode);
}

/**
 * Each arrow's figure sits on its shaft, where it covers no better move's.
 * @param {Move[]} moves best first
 * @param {Mode} mode
 */
function drawArrows(moves, mode) {
  /** @type {Point[]} */
  const taken = [];
  const drawn = moves.map((move) => {
    const [from, to] = move.path;
    const width = mode === "q" ? 7 : 3 + 15 * Math.sqrt(move.amount);
    const places = [52, 72, 34, 95].map((back) => shortOf(from, to, back));
    const isFree = (/** @type {Point} */ place) =>
      taken.every((each) => distance(each, place) > 34);
    const place = places.find(isFree) ?? places[0];
    taken.push(place);
    const pill = svg("rect", { class: "grid-tint", x: -21, y: -11, width: 42, height: 22, rx: 8 });
    const figure = drawText(ORIGIN, "grid-figure", labelOf(move.amount, mode));
    const marks = [drawArrow(from, to, "grid-tint", width), drawAt(place, "", pill, figure)];
    return marks.map((mark) => tinted(svg("g", {}, mark), move, mode));
  });
  drawn.reverse();
  return [...drawn.map(([arrow]) => arrow), ...drawn.map(([, label]) => label)];
}

/**
 * @param {{candidates: Weighed[], mode: Mode, seat: number}} overlay
 * @param {Layout} layout
 * @param {Map<string, string>} pieces
 * @param {string | null} from only this piece's moves
 * @returns {{marks: SVGElement[], notes: HTMLElement[]}} notes are for moves that name no cell
 */
export function drawOverlay({ candidates, mode, seat }, layout, pieces, from) {
  const moves = candidates
    .map(({ action, details }) => {
      const path = pathOf(action, seat).map(layout.at);
      return { action, amount: details[mode], path };
    })
    .filter(({ amount }) => (mode === "q" ? Number.isFinite(amount) : amount >= LEAST_DRAWN))
    .filter(({ path }) => !from || path[0]?.name === from)
    .sort((a, b) => b.amount - a.amount);
  const [wordy, stones, steps] = [0, 1, 2].map((spots) =>
    moves.filter(({ path }) => path.length === spots),
  );
  // A pawn's promotions share one arrow, which is the best one's.
  const routes = steps.map(({ action }) => action.split("=")[0]);
  const arrows = steps.filter((_, at) => routes.indexOf(routes[at]) === at).slice(0, MOST_ARROWS);
  return {
    marks: [
      ...stones.map((move) => drawTile(move, mode, pieces.has(move.path[0].name))),
      ...drawArrows(arrows, mode),
    ],
    notes: wordy.map((move) => {
      const text = `${actionText(move.action)} ${labelOf(move.amount, mode)}`;
      return tinted(html("span", {}, text), move, mode);
    }),
  };
}
