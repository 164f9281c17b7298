/** Checkers in words. */

import { gettext, ngettext } from "../../../common/i18n.js";
import { SQUARES } from "./squares.js";

/**
 * @param {import("./squares.js").View} view
 * @param {number} seat
 */
export function materialText({ cells }, seat) {
  const [men, kings] = [...(seat ? "wW" : "bB")].map((piece) => cells.split(piece).length - 1);
  return [
    (men || !kings) && ngettext("%(count)s man", "%(count)s men", men),
    kings && ngettext("%(count)s king", "%(count)s kings", kings),
  ]
    .filter(Boolean)
    .join(", ");
}

/**
 * The whole position, for screen readers.
 * @param {string} cells
 */
export function positionText(cells) {
  const names = {
    b: gettext("Red men"),
    B: gettext("Red kings"),
    w: gettext("White men"),
    W: gettext("White kings"),
  };
  const lists = Object.entries(names).map(([piece, name]) => {
    const squares = SQUARES.filter((square) => cells[square - 1] === piece);
    return squares.length > 0 && `${name}: ${squares.join(", ")}`;
  });
  return [gettext("Checkers board"), ...lists].filter(Boolean).join(". ");
}

/** @param {string} name a term of Samuel's polynomial */
export function termText(name) {
  const texts = {
    PIECES: gettext("Pieces"),
    ADV: gettext("Men past the middle"),
    CENT: gettext("Men in the centre"),
    KCENT: gettext("Kings in the centre"),
    CNTR: gettext("Centre within reach"),
    MOB: gettext("Squares to move to"),
    DENY: gettext("Moves that lose a piece"),
    THRET: gettext("Moves that threaten"),
    BACK: gettext("Bridge in the back row"),
    OREO: gettext("Triangle at the back"),
    HOLE: gettext("Holes among own pieces"),
    NODE: gettext("Pieces in open space"),
    EXPOS: gettext("Exposed pieces"),
    GUARD: gettext("Men in the back row"),
    DYKE: gettext("Three in a diagonal"),
    POLE: gettext("Men standing alone"),
    GAP: gettext("Gaps between two pieces"),
    RUN: gettext("Men free to be crowned"),
    HUNT: gettext("Closing in when ahead"),
    TRADE: gettext("Trading when ahead"),
    KINGS: gettext("Extra worth of a king"),
  };
  return Reflect.get(texts, name) ?? name;
}
