/** Go in words. */

import { formatNumber, gettext, ngettext } from "../../../common/i18n.js";
import { countStones } from "../grid/wording.js";

/**
 * @typedef {import("../grid/types.js").View
 *   & {ko: string | null, area: string, score: number[], repeats: string[]}} View
 */

/**
 * Until somebody passes, a count says little: the first stone owns the whole board.
 * @param {View} view
 */
export const isCounted = ({ last, ending }) =>
  ending ? ending.reason !== "repetition" : last === "pass";

/** @param {number} points */
const pointsText = (points) => formatNumber(points, points % 1 ? 1 : 0);

/** @param {View} view */
function scoreText({ score }) {
  const [black, white] = score.map(pointsText);
  return gettext("Black %(black)s, White %(white)s with komi", { black, white });
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function materialText(view, seat) {
  const stones = countStones(view, seat);
  if (!isCounted(view)) return ngettext("%(count)s stone", "%(count)s stones", stones);
  return gettext("Score: %(points)s", { points: pointsText(view.score[seat]) });
}

/** @param {View} view */
export function remark(view) {
  if (isCounted(view)) return scoreText(view);
  return view.ko ? gettext("Ko: %(point)s cannot be retaken at once.", { point: view.ko }) : "";
}

/** @param {View} view */
export function prompt(view) {
  if (view.last === "pass")
    return gettext("Pass to end the game. Stones left uncaptured count as alive.");
  if (view.repeats.length)
    return gettext("A cross marks a move that repeats a position, and loses.");
  return remark(view) || gettext("Capture dead stones before you pass: all that stay count.");
}

/**
 * @param {View} view
 * @param {string} action
 */
export function warning(view, action) {
  if (view.repeats.includes(action)) {
    return {
      title: gettext("This move loses"),
      text: gettext("It brings back an earlier position, and whoever does that loses the game."),
      answer: gettext("Play it anyway"),
    };
  }
  const seat = view.plies % 2;
  if (action !== "pass" || view.score[seat] > view.score[1 - seat]) return null;
  return {
    title: gettext("Pass while behind?"),
    text: gettext(
      "Two passes would end the game at %(score)s. No stones are taken off as dead: play on to capture them.",
      { score: scoreText(view) },
    ),
    answer: gettext("Pass anyway"),
  };
}

/**
 * @param {string} reason
 * @param {View} view
 */
export function endingText(reason, view) {
  const score = scoreText(view);
  if (reason === "repetition") return gettext("The last move repeated a position, which loses.");
  return reason === "passes"
    ? gettext("Both passed: %(score)s.", { score })
    : gettext("The move limit was reached: %(score)s.", { score });
}
