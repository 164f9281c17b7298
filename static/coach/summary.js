/** A review's figures: each player's PR, errors and luck, for the match and for each game. */

import { ERROR } from "../play/backgammon/analysis.js";
import { gameResultText } from "../play/backgammon/wording.js";
import { html } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";
import { prOf, prText } from "./grades.js";

/** @import { Seating } from "../play/backgammon/wording.js" */
/** @import { Rating, Report } from "./types.js" */

/** @param {Rating} rating */
const overallText = ({ checker, cube }) => prText(prOf(checker, cube));

/**
 * @param {Report} report
 * @param {number[]} seats
 * @param {string[]} names
 */
function drawRatings({ ratings, match_length: length, resignations = [] }, seats, names) {
  /**
   * @param {string} title
   * @param {(rating: Rating) => string | number} figure
   * @param {boolean} [chosen]
   */
  const line = (title, figure, chosen) =>
    row(
      title,
      seats.map((seat) => String(figure(ratings[seat]))),
      chosen,
    );
  /** @param {"checker" | "cube"} kind */
  const counts = (kind) => [
    line(gettext("Decisions"), (rating) => rating[kind].decisions),
    line(
      gettext("Errors / blunders"),
      (rating) => `${rating[kind].errors} / ${rating[kind].blunders}`,
    ),
  ];
  /** @type {Intl.NumberFormatOptions} */
  const style = { signDisplay: "exceptZero", ...(length ? { style: "percent" } : {}) };
  const luck = length ? gettext("Luck, in match chances") : gettext("Luck, in points");
  const rows = [
    line(gettext("PR"), overallText, true),
    line(gettext("Checker play PR"), ({ checker }) => prText(prOf(checker))),
    ...counts("checker"),
    line(gettext("Cube PR"), ({ cube }) => prText(prOf(cube))),
    ...counts("cube"),
    line(luck, (rating) => formatNumber(rating.luck, length ? 1 : 2, style)),
    line(gettext("Jokers rolled"), ({ jokers }) => jokers),
  ];
  const wrong = resignations.filter(({ loss }) => loss >= ERROR);
  if (wrong.length) {
    const counted = seats.map((seat) => String(wrong.filter((each) => each.seat === seat).length));
    rows.push(row(gettext("Errors with resignations"), counted));
  }
  return table(["", ...seats.map((seat) => names[seat])], rows, "ratings");
}

/**
 * @param {Report} report
 * @param {Seating} seating
 * @param {number} first the seat in the first column
 * @param {(game: number) => void} open
 */
export function drawSummary(report, seating, first, open) {
  const seats = [first, 1 - first];
  const games = report.games.map((game, index) => {
    const result = game.points ? gameResultText(game, seating) : gettext("Unfinished");
    const name = html("button", { type: "button" }, `${index + 1}. ${result}`);
    const line = row(
      name,
      seats.map((seat) => overallText(game.ratings[seat])),
    );
    line.addEventListener("click", () => open(index + 1));
    return line;
  });
  const headings = [gettext("PR by game"), ...seats.map((seat) => seating.names[seat])];
  return [
    ...report.notes.map((note) => html("p", { class: "notice small" }, note)),
    drawRatings(report, seats, seating.names),
    table(headings, games, "candidates games"),
  ];
}
