/** Losses and error rates in words. */

import { BLUNDER, ERROR } from "../play/backgammon/analysis.js";
import { actionText } from "../play/backgammon/wording.js";
import { html } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";

/** @import { Position, Tally } from "./types.js" */

const XGID_RULES = 7;
const LEAST_SHOWN = 0.0005;

/** @param {number} loss */
export function gradeOf(loss) {
  if (loss >= BLUNDER) return "blunder";
  if (loss >= ERROR) return "error";
  return loss >= LEAST_SHOWN ? "close" : "best";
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
  const ofCube = {
    roll: gettext("No double"),
    double: gettext("Double"),
    take: gettext("Take"),
    pass: gettext("Pass"),
    beaver: gettext("Beaver"),
  };
  const label = action.replace(/^move ?/, "");
  return Object.hasOwn(ofCube, action)
    ? Reflect.get(ofCube, action)
    : actionText({ action, label });
}

/**
 * What a decision depends on and the player cards do not show.
 * @param {Position} position
 */
export function rulesText({ id, view }) {
  if (view.cube === null) return gettext("Without the cube");
  const atMatchPoint = view.score.includes(view.length - 1) && view.length > 1;
  if (view.length) return atMatchPoint && !view.crawford ? gettext("After the Crawford game") : "";
  const flags = Number(id.split(":")[XGID_RULES]);
  return [gettext("Money play"), flags % 2 && gettext("Jacoby"), flags > 1 && gettext("beavers")]
    .filter(Boolean)
    .join(", ");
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
