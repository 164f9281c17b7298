/** The strip under a board: what the player should know, and the moves that name no cell. */

import { button, html, svg } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { pathIn } from "./layout.js";
import { actionText, pieceText } from "./wording.js";

/** @import { GridGame, View } from "./types.js" */

/**
 * @param {GridGame} game
 * @param {{view: View, actions: string[], aim: string | null} | null} turn
 * @param {(action: string) => void} take
 */
export function drawBar(game, turn, take) {
  const { actions = [], aim = null } = turn ?? {};
  const offBoard =
    actions.find((action) => turn && !pathIn(game, turn.view, action).length) ?? game.standingAction;
  const other = offBoard && button(actionText(offBoard), () => take(offBoard));
  if (other) other.disabled = !actions.includes(offBoard);
  const usual = turn && game.prompt?.(turn.view, actions);
  const prompt = aim ? gettext("Tap it again, or slide to another.") : usual;
  // The two buttons keep to opposite ends, so that a double tap on one never meets the other.
  return [
    other,
    html("span", { class: "grid-prompt" }, prompt),
    aim && button(gettext("Play %(cell)s", { cell: aim }), () => take(aim), "primary"),
  ];
}

/**
 * The pieces that a pawn may become.
 * @param {GridGame} game
 * @param {string[]} actions
 * @param {number} seat
 * @param {(action: string) => void} take
 */
export function drawPromotions(game, actions, seat, take) {
  const rank = (/** @type {string} */ action) => "QRBN".indexOf(action.slice(-1));
  const buttons = [...actions]
    .sort((a, b) => rank(a) - rank(b))
    .map((action) => {
      const piece = seat ? action.slice(-1).toLowerCase() : action.slice(-1);
      const choice = button("", () => take(action));
      choice.title = pieceText(game, piece);
      choice.setAttribute("aria-label", choice.title);
      choice.append(svg("svg", { viewBox: "-50 -50 100 100" }, game.drawPiece(piece, seat)));
      return choice;
    });
  const title = gettext("Promote the pawn to");
  const group = { class: "grid-promotions", role: "group", "aria-label": title };
  return html("span", group, html("strong", {}, title), ...buttons);
}

/**
 * The actions that share their cells.
 * @param {string[]} actions
 * @param {(action: string) => void} take
 */
export function drawVariants(actions, take) {
  const title = gettext("Which move?");
  const group = { class: "grid-promotions grid-variants", role: "group", "aria-label": title };
  const buttons = actions.map((action) => button(action, () => take(action)));
  return html("span", group, html("strong", {}, title), ...buttons);
}
