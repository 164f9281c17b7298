/** Losses and error rates in words. */

import { BLUNDER, ERROR } from "../backgammon/analysis.js";
import { actionText } from "../backgammon/wording.js";
import { html } from "../site/dom.js";
import { formatNumber, gettext } from "../site/i18n.js";

/** @import { Tally } from "./types.js" */

/** @param {number} loss */
export function gradeOf(loss) {
  if (loss >= BLUNDER) return "blunder";
  if (loss >= ERROR) return "error";
  return loss > 0 ? "close" : "best";
}

/** @param {number} loss */
export function drawGrade(loss) {
  const values = { loss: formatNumber(-loss, 3) };
  const texts = {
    blunder: gettext("Blunder %(loss)s", values),
    error: gettext("Error %(loss)s", values),
    close: gettext("Close %(loss)s", values),
    best: gettext("Best"),
  };
  return html("span", { class: `badge grade ${gradeOf(loss)}` }, texts[gradeOf(loss)]);
}

/** @param {string} action */
export function choiceText(action) {
  if (action === "roll") return gettext("No double");
  return actionText({ action, label: action.replace(/^move ?/, "") });
}

/**
 * @param {...Tally} tallies
 * @returns {number | null}
 */
export function prOf(...tallies) {
  const decisions = tallies.reduce((sum, tally) => sum + tally.decisions, 0);
  return decisions ? (500 * tallies.reduce((sum, { lost }) => sum + lost, 0)) / decisions : null;
}

/** @param {number | null} pr */
export function prText(pr) {
  return pr === null ? "–" : formatNumber(pr, 1);
}
