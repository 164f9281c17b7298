/** Compares a finished game's rolls with those that its seed gives. */

import { html } from "../../common/dom.js";
import { gettext, ngettext } from "../../common/i18n.js";
import { row, table } from "../../common/widgets.js";
import { rollsOf } from "./rolls.js";

/** @import { Page } from "../../live/page.js" */
/** @import { Claim, Finding } from "../../live/seed-check.js" */
/** @import { Roll } from "./rolls.js" */

/** @param {Roll[]} rolls */
function drawRolls(rolls) {
  const headings = [gettext("Label"), gettext("From the seed"), gettext("In the game")];
  const how = gettext("Each roll has a label: game, seat and the seat’s count of rolls. The seed and the label go through HMAC-SHA256, and the result picks the roll. No move can change it.");
  const details = html("details", {}, html("summary", {}, gettext("Show every roll")));
  const line = (/** @type {Roll} */ { key, due, played }) =>
    row(key, [due, `${played} ${due === played ? "✓" : "✗"}`], due !== played);
  const open = () => details.append(html("p", { class: "muted" }, how), table(headings, rolls.map(line)));
  details.addEventListener("toggle", open, { once: true });
  return details;
}

/**
 * @param {Page} page whose log prefers the steps that it has shown to the server's later word
 * @param {Claim} claim
 * @returns {Promise<Finding>}
 */
export async function checkDraws({ log, config }, { seed, seq }) {
  const actions = (await log.entries(seq)).map(({ action }) => action);
  if (actions.length < seq) return { holds: false, text: gettext("Part of the game’s log is missing.") };
  const start = config.settings.position ? await log.view(0) : { game: 0, turn: 0 };
  const rolls = rollsOf(seed, actions, start);
  const wrong = rolls.findIndex(({ due, played }) => due !== played);
  const text =
    wrong < 0
      ? ngettext("The %(count)s roll is the one that the seed gives.", "All %(count)s rolls are those that the seed gives.", rolls.length)
      : gettext("Roll %(number)s was %(played)s, but the seed gives %(due)s.", { ...rolls[wrong], number: wrong + 1 });
  return { holds: wrong < 0, text, details: drawRolls(rolls) };
}
