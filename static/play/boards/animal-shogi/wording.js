/** Animal shogi in words. */

import { gettext, ngettext } from "../../../common/i18n.js";

/** @typedef {import("../grid/types.js").View & {hands: string[]}} View */

/** @param {string} piece */
export function pieceText(piece) {
  const texts = {
    L: gettext("Day’s lion"),
    G: gettext("Day’s giraffe"),
    E: gettext("Day’s elephant"),
    C: gettext("Day’s chick"),
    H: gettext("Day’s hen"),
    l: gettext("Night’s lion"),
    g: gettext("Night’s giraffe"),
    e: gettext("Night’s elephant"),
    c: gettext("Night’s chick"),
    h: gettext("Night’s hen"),
  };
  return Reflect.get(texts, piece);
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function holdings({ hands }, seat) {
  return ngettext("%(count)s animal in hand", "%(count)s animals in hand", hands[seat].length);
}

/** @param {string} reason */
export function endingText(reason) {
  const texts = {
    arrived: gettext("The lion reached the far row."),
    no_move: gettext("The lion was trapped: no move was left."),
    repetition: gettext("The same position came up three times."),
    move_limit: gettext("The limit of 128 moves each was reached."),
  };
  return Reflect.get(texts, reason) ?? "";
}
