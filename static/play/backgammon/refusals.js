/** Words for a gesture that the board has refused. They only explain: the server's steps decide. */

import { gettext } from "../../common/i18n.js";
import { BAR, OFF } from "./position.js";

/** @import { Turn } from "./turn.js" */
/** @import { Refusal } from "./types.js" */

const HOME_POINTS = 6;

/** @param {Refusal} refusal */
export function refusalText(refusal) {
  return {
    complete: gettext("Your dice are used up. Tap Done, or Undo."),
    bar: gettext("Your checker on the bar must come in first."),
    blocked: gettext("That point is blocked: your opponent has two or more checkers there."),
    stuck: gettext("This checker’s way is blocked. Try another."),
    outside: gettext("Checkers come off only once all of yours are home."),
    backward: gettext("Checkers only go forward, from 24 down to 1."),
    distance: gettext("Your dice do not take it there. Hold a checker to see where it can go."),
    origin: gettext("Start with one of your checkers that has a gold ring."),
  }[reasonFor(refusal)];
}

/** @param {Refusal} refusal */
function reasonFor({ origin, target, turn }) {
  const own = turn.sides[turn.seat];
  if (turn.complete) return "complete";
  if (own[BAR] && origin !== BAR) return "bar";
  if (origin === OFF || !own[origin]) {
    return target === null && isBlocked(turn, origin) ? "blocked" : "origin";
  }
  if (target === null || target === origin) return reasonForTap(turn, origin);
  if (target > origin) return "backward";
  if (target === OFF && !isHome(turn)) return "outside";
  return isBlocked(turn, target) ? "blocked" : "distance";
}

/**
 * @param {Turn} turn
 * @param {number} origin
 */
function reasonForTap(turn, origin) {
  const { dice, path } = turn;
  const isUnused = (/** @type {number} */ die) => !path.some((edge) => edge[2] === die);
  const ends = (dice[0] === dice[1] ? dice : dice.filter(isUnused)).map((die) => origin - die);
  if (!isHome(turn) && ends.some((end) => end <= OFF)) return "outside";
  return ends.every((end) => isBlocked(turn, end)) ? "stuck" : "origin";
}

/**
 * @param {Turn} turn
 * @param {number} place
 */
function isBlocked({ sides, seat }, place) {
  return place > OFF && place < BAR && sides[1 - seat][BAR - place] > 1;
}

/** @param {Turn} turn */
function isHome({ sides, seat }) {
  return sides[seat].findLastIndex(Boolean) <= HOME_POINTS;
}
