import { gettext } from "../../common/i18n.js";

/** @import { Tactic } from "./types.js" */

/** @param {number} direction */
export function directionName(direction) {
  return [gettext("↑ Up"), gettext("→ Right"), gettext("↓ Down"), gettext("← Left")][direction];
}

/** @param {Tactic} tactic */
export function tacticName(tactic) {
  return {
    survival: gettext("Survive"),
    pill: gettext("Eat pills"),
    ghost: gettext("Hunt ghosts"),
  }[tactic];
}
