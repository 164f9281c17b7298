/** The network's favourite moves, as a table beside the board. */

import { html } from "../../common/dom.js";
import { percent, signed } from "../../common/figures.js";
import { gettext } from "../../common/i18n.js";
import { row, table } from "../../common/widgets.js";

/** @typedef {[action: string, policy: number, q: number]} Move */

const LISTED = 6;

/**
 * The move that it is about to play is marked, and listed even if it is no favourite.
 * @param {{moves: Move[], next: string | null}} turn
 * @param {boolean} hasQ
 * @param {(action: string) => string} actionText
 */
export function drawMoves({ moves, next }, hasQ, actionText) {
  const listed = moves.slice(0, LISTED);
  const place = moves.findIndex(([action]) => action === next);
  if (place >= LISTED) listed[LISTED - 1] = moves[place];
  const rows = listed.map(([action, policy, q]) => {
    const bar = html("span", { class: "kl-bar" }, percent(policy));
    bar.style.setProperty("--share", `${100 * policy}%`);
    const cells = hasQ ? [bar, signed(q)] : [bar];
    return row(actionText(action), cells, action === next);
  });
  return table([gettext("Move"), gettext("Policy"), ...(hasQ ? ["Q"] : [])], rows, "kl-moves");
}
