/** What the review says about a move and about the game. */

import { html } from "../../../common/dom.js";
import { percent } from "../../../common/figures.js";
import { formatNumber, gettext } from "../../../common/i18n.js";
import { directionName } from "../art.js";
import { costOf, rankedDirections } from "./moves.js";

/** @import { Move } from "./moves.js" */

const LEAST_SHOWN = 0.0001;

/** @param {number} danger */
export function dangerText(danger) {
  const text = formatNumber(Math.max(danger, LEAST_SHOWN), 0, { style: "percent", maximumSignificantDigits: 2 });
  return danger < LEAST_SHOWN ? `<${text}` : text;
}

/** @param {Move} move */
export function gradeBadge({ grade }) {
  const names = { blunder: gettext("Blunder"), error: gettext("Error"), inaccuracy: gettext("Inaccuracy") };
  return grade && html("span", { class: "badge", "data-grade": grade }, names[grade]);
}

/** @param {Move} move */
export function verdictText(move) {
  const { dangers, played, grade, reason } = move;
  const [best, second] = rankedDirections(move);
  if (!second) return gettext("No other move was possible.");
  if (best === played) return gettext("The bot would have made the same move.");
  if (!grade) return gettext("The bot prefers another move, but this one cost little.");
  const figures = { move: directionName(played), from: dangerText(dangers[best]), to: dangerText(dangers[played]) };
  return `${gettext("%(move)s raised the danger from %(from)s to %(to)s.", figures)} ${reason}`;
}

/** @param {Move[]} moves */
export function summaryText(moves) {
  const choices = moves.filter((move) => rankedDirections(move).length > 1);
  const agreed = choices.filter((move) => !costOf(move)).length / Math.max(choices.length, 1);
  const [blunders, errors, inaccuracies] = ["blunder", "error", "inaccuracy"].map((grade) =>
    formatNumber(moves.filter((move) => move.grade === grade).length),
  );
  const counts = moves.some(({ grade }) => grade)
    ? gettext("Blunders: %(blunders)s. Errors: %(errors)s. Inaccuracies: %(inaccuracies)s.", { blunders, errors, inaccuracies })
    : gettext("No move added much danger.");
  return `${counts} ${gettext("%(share)s of the choices were the bot’s too.", { share: percent(agreed) })}`;
}
