/** The 21 rolls in reply to two plays, side by side. */

import { equity, percentage } from "../play/backgammon/analysis.js";
import { diceText } from "../play/backgammon/wording.js";
import { html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";

/** @import { Reply } from "./types.js" */

/** The equity away from a play's average at which a cell is fully tinted. */
const FULL_TINT = 0.5;

/** @param {Reply[]} replies */
function average(replies) {
  const throws = (/** @type {Reply} */ { dice }) => (dice[0] === dice[1] ? 1 : 2);
  return replies.reduce((sum, reply) => sum + throws(reply) * reply.equity, 0) / 36;
}

/**
 * @param {Reply} reply
 * @param {number} middle
 */
function drawReply(reply, middle) {
  const swing = reply.equity - middle;
  const gammons = [reply.chances.win_gammon, reply.chances.lose_gammon];
  const cell = html(
    "span",
    { class: `reply ${swing < 0 ? "bad" : "good"}` },
    html("span", {}, reply.play || gettext("No move")),
    html("b", {}, equity(reply.equity)),
    html("small", {}, gammons.map(percentage).join(" / ")),
  );
  cell.style.setProperty("--tint", `${Math.min(Math.abs(swing) / FULL_TINT, 1) * 40}%`);
  return cell;
}

/**
 * With two plays, the rolls that favour the first most come first.
 * @param {string[]} plays
 * @param {Reply[][]} answers for each play; empty for one that ends the game
 */
export function drawReplies(plays, answers) {
  const columns = answers.filter((replies) => replies.length);
  if (!columns.length) return [html("p", { class: "muted small" }, gettext("That ends the game."))];
  const [first, second] = columns;
  const averages = columns.map(average);
  const gain = (/** @type {number} */ roll) =>
    second ? first[roll].equity - second[roll].equity : -first[roll].equity;
  const rows = [...first.keys()]
    .sort((a, b) => gain(b) - gain(a))
    .map((roll) =>
      row(diceText(first[roll].dice), [
        ...columns.map((replies) => drawReply(replies[roll], averages[0])),
        ...(second ? [equity(gain(roll))] : []),
      ]),
    );
  const totals = [...averages, ...(second ? [averages[0] - averages[1]] : [])].map(equity);
  const headings = [
    gettext("Roll"),
    ...plays.filter((_, index) => answers[index].length),
    ...(second ? [gettext("Gain")] : []),
  ];
  const note = gettext(
    "The opponent’s best play of each roll, the equity that it leaves, and the gammons won / lost in percent.",
  );
  return [
    html("p", { class: "effort" }, note),
    table(headings, [...rows, row(gettext("Mean"), totals, true)], "replies"),
  ];
}
