/** Gardner chess in words. */

import { gettext, ngettext } from "../../../common/i18n.js";

/** @param {string} piece */
export function pieceText(piece) {
  const texts = {
    K: gettext("White king"),
    Q: gettext("White queen"),
    R: gettext("White rook"),
    B: gettext("White bishop"),
    N: gettext("White knight"),
    P: gettext("White pawn"),
    k: gettext("Black king"),
    q: gettext("Black queen"),
    r: gettext("Black rook"),
    b: gettext("Black bishop"),
    n: gettext("Black knight"),
    p: gettext("Black pawn"),
  };
  return Reflect.get(texts, piece);
}

/**
 * @param {import("../grid/types.js").View} view
 * @param {number} seat
 */
export function holdings({ cells }, seat) {
  const count = cells.match(seat ? /[a-z]/g : /[A-Z]/g)?.length ?? 0;
  return ngettext("%(count)s piece", "%(count)s pieces", count);
}

/** @param {string} reason */
export function endingText(reason) {
  const texts = {
    checkmate: gettext("Checkmate."),
    stalemate: gettext("Stalemate: no legal move, and no check."),
    repetition: gettext("The same position came up three times."),
    no_progress: gettext("50 moves each, with no capture and no move of a pawn."),
    material: gettext("Too few pieces are left for a checkmate."),
    move_limit: gettext("The limit of 128 moves each was reached."),
  };
  return Reflect.get(texts, reason) ?? "";
}
