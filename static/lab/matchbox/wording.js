import { gettext } from "../../common/i18n.js";

/** @import { Result, Rule } from "./types.js" */

/**
 * @param {Rule} rule
 * @param {Result} result the machine's
 * @param {{number: number, hasResigned: boolean}} ending with the number of the last bead drawn
 */
export function endingText(rule, result, { number, hasResigned }) {
  if (rule.last_move_only) {
    if (result !== "loss") return gettext("The machine wins. It keeps its beads.");
    if (hasResigned) return gettext("An empty box: it gives up. Bead %(number)s led there, and is thrown away.", { number });
    return gettext("You win! Bead %(number)s was its last move, and is thrown away.", { number });
  }
  if (result === "loss") return gettext("You win! Each of its moves loses a bead.");
  if (result === "draw") return gettext("A draw. Each of its moves gets one more bead.");
  return gettext("The machine wins. Each of its moves gets %(count)s more beads.", { count: rule.win });
}
