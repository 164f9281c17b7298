/** A network's policy or Q, or a search's values, drawn over the moves. */

import { html, svg } from "../../../common/dom.js";
import { percent, signed } from "../../../common/figures.js";
import { formatNumber, gettext } from "../../../common/i18n.js";
import { drawArrow, drawAt, drawSquare, drawText, placeOf, shortOf } from "./art.js";
import { distance } from "./layout.js";
import { actionText } from "./wording.js";

/** @import { Mode, RatedMove } from "../types.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Layout, Point, Spot } from "./types.js" */

/** @typedef {{action: string, amount: number, shade: number, path: Spot[]}} Move `shade` runs from -1 to 1 */

const ORIGIN = { x: 0, y: 0 };
const MOST_STEPS = { policy: 5, q: 8, value: 8 };
const LEAST_DRAWN = 0.005;
const LEAST_LABELLED = 0.045;
/** However flat a policy is, its favourites show their figures, unless others tie with them. */
const ALWAYS_LABELLED = 3;
/** On a phone, a board with so many cells labels fewer moves, and those larger. */
const [CROWDED_CELLS, ENLARGED_SIDE] = [100, 104];
/** Where cells are so few, they are large, and a value in the middle would pass for a piece. */
const FEW_CELLS = 25;
const CORNER = { offset: 27, scale: 0.7 };
const narrow = matchMedia("(max-width: 40rem), (max-height: 500px)");
const [LOSS, EVEN, WIN] = [
  [245, 130, 50],
  [205, 208, 210],
  [70, 160, 255],
];

/** @param {number} q */
function colourOf(q) {
  // Most values of an open game are near 0, so the colours change fastest there.
  const [end, share] = [q < 0 ? LOSS : WIN, Math.min(1, Math.abs(q)) ** 0.7];
  return `rgb(${EVEN.map((even, at) => Math.round(even + (end[at] - even) * share)).join(" ")})`;
}

/**
 * Scores and a bot's values have any scale, so their colours run from the worst to the best.
 * @param {number[]} amounts
 * @returns {(amount: number) => number}
 */
function shadesOf(amounts) {
  const [least, most] = [Math.min(...amounts), Math.max(...amounts)];
  if (least >= -1 && most <= 1) return (amount) => amount;
  return (amount) => (most > least ? (2 * amount - least - most) / (most - least) : 0);
}

/**
 * @param {number} amount
 * @param {Mode} mode
 */
function labelOf(amount, mode) {
  if (mode === "policy") return percent(amount);
  if (Math.abs(amount) >= 10) return formatNumber(Math.round(amount));
  return (
    signed(amount)
      .replace(/0(?=[.,])/, "")
      .replace(/[.,]00$/, "") || "0"
  );
}

/**
 * @template {SVGElement | HTMLElement} Mark
 * @param {Mark} mark
 * @param {Move} move
 * @param {Mode} mode
 */
function tinted(mark, { action, shade }, mode) {
  mark.classList.add(`grid-${mode}`);
  mark.dataset.action = action;
  if (mode !== "policy") mark.style.setProperty("--tint", colourOf(shade));
  return mark;
}

/**
 * @param {Move} move
 * @param {Mode} mode
 * @param {boolean} isFavourite
 * @param {boolean} isCovered by a stone, which must still show
 * @param {boolean} isCrowded whether its cell is too small on this screen for an ordinary figure
 */
function drawTile(move, mode, isFavourite, isCovered, isCrowded) {
  const { amount, path } = move;
  const isLabelled = isFavourite || (mode !== "policy" ? !isCrowded : amount >= LEAST_LABELLED);
  const ofPolicy = isLabelled ? 44 + 40 * Math.sqrt(amount) : 170 * Math.sqrt(amount);
  const usual = Math.min(isCovered ? 56 : 84, { q: 76, value: 52, policy: ofPolicy }[mode]);
  const isEnlarged = isCrowded && isLabelled && !isCovered;
  const side = isEnlarged ? ENLARGED_SIDE : usual;
  const text = labelOf(amount, mode);
  const label = drawText(ORIGIN, "grid-figure", text);
  const share = mode !== "policy" ? Math.min(0.36, 1.5 / text.length) : text.length > 3 ? 0.31 : 0.39;
  label.style.fontSize = `${side * share * (isEnlarged ? 1.15 : 1)}px`;
  const tile = drawSquare(ORIGIN, "grid-tint", side, side / 5);
  return tinted(drawAt(path[0], "", tile, isLabelled && label), move, mode);
}

/**
 * @param {Move} move
 * @param {Mode} mode
 * @param {Point} place
 */
function drawPill(move, mode, place) {
  const text = labelOf(move.amount, mode);
  const width = mode === "policy" && text.length > 3 ? 52 : 42;
  const pill = svg("rect", { class: "grid-tint", x: -width / 2, y: -10, width, height: 20, rx: 8 });
  const figure = drawText(ORIGIN, "grid-figure", text);
  return tinted(drawAt(place, "", pill, figure), move, mode);
}

/**
 * Each arrow's figure sits on its shaft, where it covers no better move's.
 * @param {Move[]} moves best first
 * @param {Mode} mode
 */
function drawArrows(moves, mode) {
  /** @type {Point[]} */
  const taken = [];
  const isFree = (/** @type {Point} */ place) => taken.every((each) => distance(each, place) > 34);
  const drawn = moves.map((move) => {
    const [from, to] = move.path;
    const width = mode !== "policy" ? 7 : 3 + 15 * Math.sqrt(move.amount);
    const places = [50, 28, 85]
      .filter((back) => back < distance(from, to) - 35)
      .map((back) => shortOf(from, to, back));
    const place = places.find(isFree) ?? places[0];
    taken.push(place);
    return [
      tinted(drawArrow(from, to, "grid-tint", width), move, mode),
      drawPill(move, mode, place),
    ];
  });
  drawn.reverse();
  return [...drawn.map(([arrow]) => arrow), ...drawn.map(([, pill]) => pill)];
}

/**
 * Arrows from a hand would cross the whole board, so a drop is a small piece where it lands.
 * @param {Move[]} drops
 * @param {Mode} mode
 * @param {Scene} scene
 */
function drawDrops(drops, mode, scene) {
  return drops.flatMap((drop) => {
    const [{ name }, to] = drop.path;
    const rivals = drops.filter(({ path }) => path[1] === to);
    const y = to.y - 30 + 28 * rivals.indexOf(drop);
    const small = scene.drawPiece(name, name.endsWith("0") ? name[0] : name[0].toLowerCase(), "");
    small.style.transform = `${placeOf({ x: to.x - 22, y })} scale(0.28)`;
    return [small, drawPill(drop, mode, { x: to.x + 13, y })];
  });
}

/**
 * Moves that share their cells, as a pawn's promotions do, share one mark.
 * @param {Move[]} moves best first
 */
function bestOfEachPath(moves) {
  const routes = moves.map(({ path }) => path.map(({ name }) => name).join(" "));
  return moves.filter((_, at) => routes.indexOf(routes[at]) === at);
}

/**
 * @param {{candidates: RatedMove[], mode: Mode, pathOf: (action: string) => string[]}} overlay
 * @param {Layout} layout
 * @param {Scene} scene
 * @param {string | null} from only this piece's moves
 * @returns {{marks: SVGElement[], notes: HTMLElement[]}} notes are for moves that name no cell
 */
export function drawOverlay({ candidates, mode, pathOf }, layout, scene, from) {
  const rated = candidates
    .map(({ action, value = NaN, details }) => {
      const path = pathOf(action).map(layout.at);
      return { action, amount: mode === "value" ? value : details[mode], path };
    })
    .filter(({ amount }) => (mode !== "policy" ? Number.isFinite(amount) : amount >= LEAST_DRAWN));
  const shadeOf = shadesOf(rated.map(({ amount }) => amount));
  const moves = rated
    .map((move) => ({ ...move, shade: shadeOf(move.amount) }))
    .filter(({ path }) => !from || path[0]?.name === from)
    .sort((a, b) => b.amount - a.amount);
  const [offBoard, stones, steps] = [0, 1, 2].map((spots) =>
    moves.filter(({ path }) => path.length === spots),
  );
  const best = bestOfEachPath(steps).slice(0, MOST_STEPS[mode]);
  const isDrop = (/** @type {Move} */ { path }) => path[0].name.includes("*");
  const ordinary = stones[ALWAYS_LABELLED]?.amount ?? 0;
  const isCrowded = narrow.matches && layout.cells.length > CROWDED_CELLS;
  return {
    marks: [
      ...bestOfEachPath(stones).map((move) => {
        const isCovered = scene.pieces.has(move.path[0].name);
        const tile = drawTile(move, mode, move.amount > ordinary, isCovered, isCrowded);
        if (mode === "value" && (isCovered || layout.cells.length <= FEW_CELLS)) {
          const [{ x, y }, { offset, scale }] = [move.path[0], CORNER];
          tile.style.transform = `${placeOf({ x: x + offset, y: y - offset })} scale(${scale})`;
        }
        return tile;
      }),
      ...drawArrows(
        best.filter((move) => !isDrop(move)),
        mode,
      ),
      ...drawDrops(best.filter(isDrop), mode, scene),
    ],
    notes: (mode === "value" ? [] : offBoard).map((move) => {
      const text = `${actionText(move.action)} ${labelOf(move.amount, mode)}`;
      return tinted(html("span", {}, text), move, mode);
    }),
  };
}

/**
 * The key to the overlay's sizes or colours.
 * @param {Mode} mode
 */
export function drawLegend(mode) {
  const isQ = mode !== "policy";
  const swatches = [-1, -0.4, 0, 0.4, 1].map((q, index) => {
    const swatch = html("i");
    if (isQ) swatch.style.setProperty("--tint", colourOf(q));
    else swatch.style.setProperty("--size", String((index + 2) / 6));
    return swatch;
  });
  const [least, most] = {
    q: [gettext("−1 loses"), gettext("+1 wins")],
    policy: [gettext("seldom"), gettext("often")],
    value: [gettext("worse"), gettext("better")],
  }[mode];
  const meaning = {
    q: gettext("Q: the result that the network expects for whoever makes the move."),
    policy: gettext("Policy: how often the network would pick each move."),
    value: gettext("What the agent expects for whoever makes the move."),
  }[mode];
  const scale = html(
    "span",
    { class: "grid-scale", "aria-hidden": "true" },
    least,
    ...swatches,
    most,
  );
  return html("p", { class: `grid-legend grid-${mode}` }, scale, html("span", {}, meaning));
}
