/** The little that pages need to know about positions. What is legal comes from the server. */

/** @import { Hop, Sides, View } from "./types.js" */

export const OFF = 0;
export const BAR = 25;
export const CHECKERS = 15;
const HOME_POINTS = 6;
const LETTERS = "-abcdefghijklmnop";

/**
 * @param {Sides} sides
 * @param {number} seat
 * @param {number} target
 */
export function hits(sides, seat, target) {
  return target !== OFF && sides[1 - seat][BAR - target] === 1;
}

/**
 * @param {Sides} sides
 * @param {number} seat
 * @param {Hop[]} hops
 * @returns {Sides}
 */
export function moved(sides, seat, hops) {
  const after = sides.map((side) => [...side]);
  for (const [origin, target] of hops) {
    if (hits(after, seat, target)) {
      after[1 - seat][BAR - target] = 0;
      after[1 - seat][BAR] += 1;
    }
    after[seat][origin] -= 1;
    after[seat][target] += 1;
  }
  return after;
}

/** @param {Sides} sides */
export function pipsOf(sides) {
  return sides.map((side) => side.reduce((sum, count, place) => sum + count * place, 0));
}

/**
 * Whether all of a seat's checkers are home, with no opponent left behind them.
 * @param {Sides} sides
 * @param {number} seat
 */
export function bearsOffFreely(sides, seat) {
  const [own, other] = [seat, 1 - seat].map((each) => sides[each].findLastIndex(Boolean));
  return own <= HOME_POINTS && own + other < BAR;
}

/**
 * The seat that has a decision to make, if any.
 * @param {View} view
 */
export function decider({ phase, turn }) {
  if (phase === "doubled" || phase === "resigned") return 1 - turn;
  return ["roll", "move", "beavered"].includes(phase) ? turn : null;
}

/**
 * Whether the seat on turn could double before its roll.
 * @param {View} view
 */
export function holdsLiveCube({ cube, cube_owner: owner, crawford, turn, score, length }) {
  if (cube === null || crawford || owner === 1 - turn) return false;
  return !length || score[turn] + cube < length;
}

/** @param {number | null} seat */
const sign = (seat) => (seat === null ? 0 : 2 * seat - 1);

/**
 * A view as an XGID, which is how pages name a position to the coach.
 * @param {View} view
 * @param {{jacoby?: unknown, beavers?: unknown}} rules
 */
export function xgidOf(view, { jacoby, beavers }) {
  const [top, bottom] = view.sides;
  const board = bottom.map((count, place) =>
    place && count ? LETTERS[count].toUpperCase() : LETTERS[place < BAR ? top[BAR - place] : 0],
  );
  const flags = view.length ? Number(view.crawford) : Number(Boolean(jacoby)) + (beavers ? 2 : 0);
  const dice = view.phase === "doubled" ? "D" : (view.dice?.join("") ?? "00");
  const cube = [Math.log2(view.cube ?? 1), sign(view.cube_owner)];
  const match = [view.score[1], view.score[0], flags, view.length];
  return `XGID=${[board.join(""), ...cube, sign(view.turn), dice, ...match, 10].join(":")}`;
}
