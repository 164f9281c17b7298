/** The plays that a player may ask the board to make for them. */

import { OFF, bearsOffFreely, moved } from "./position.js";

/** @import { Route, Turn } from "./turn.js" */
/** @import { BoardOptions } from "./types.js" */

/** @param {Turn} turn */
function forcedPlay(turn) {
  const { sides, seat } = turn;
  const [first] = turn.endings();
  const result = String(moved(sides, seat, first));
  for (const other of turn.endings()) {
    if (String(moved(sides, seat, other)) !== result) return null;
  }
  return first;
}

/**
 * Takes off the most checkers, then leaves the fewest gaps, then clears from the rear.
 * @param {Turn} turn
 */
function greedyBearOff(turn) {
  const { sides, seat } = turn;
  /** @param {Route} route */
  function merit(route) {
    const side = moved(sides, seat, route)[seat];
    const rearWeight = side.reduce((sum, count, place) => sum + count * place * place, 0);
    return side[OFF] * 1e6 + side.slice(1).filter(Boolean).length * 1e3 - rearWeight;
  }
  return [...turn.endings()].reduce((best, route) => (merit(route) > merit(best) ? route : best));
}

/**
 * The whole play to make unasked, if there is one. A roll that cannot be played always passes.
 * @param {Turn} turn
 * @param {BoardOptions} options
 * @returns {Route | null}
 */
export function automaticPlay(turn, { autoForced, autoBearOff }) {
  if (turn.started) return null;
  if (turn.complete) return [];
  if (autoBearOff && bearsOffFreely(turn.sides, turn.seat)) return greedyBearOff(turn);
  return autoForced ? forcedPlay(turn) : null;
}
