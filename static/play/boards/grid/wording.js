/** Words that the games on a grid share. */

import { gettext, ngettext } from "../../../common/i18n.js";

/** @import { Design, View } from "./types.js" */

/** @param {string} action */
export function actionText(action) {
  if (action === "pass") return gettext("Pass");
  return action === "swap" ? gettext("Swap") : action;
}

/** @param {string} piece b or w */
export const colourText = (piece) => (piece === "b" ? gettext("Black") : gettext("White"));

/**
 * @param {View} view
 * @param {number} seat
 */
export const countStones = ({ cells }, seat) => cells.split("bw"[seat]).length - 1;

/**
 * @param {View} view
 * @param {number} seat
 */
export function stonesText(view, seat) {
  return ngettext("%(count)s stone", "%(count)s stones", countStones(view, seat));
}

/**
 * The last move, if it left nothing on the board to tell of it.
 * @param {View} view
 */
export function unseenMoveText({ last, plies, ending }) {
  if (last === "swap") return gettext("White swapped");
  if (last !== "pass" || ending) return "";
  return plies % 2 ? gettext("Black passed") : gettext("White passed");
}

/**
 * @param {Design} design
 * @param {string} spot
 * @param {string} [piece]
 */
export function spotText(design, spot, piece) {
  const place = spot.includes("*") ? gettext("in hand") : spot;
  return `${place}, ${piece ? design.pieceText(piece) : gettext("empty")}`;
}

/**
 * The whole position, for screen readers.
 * @param {Design} design
 * @param {View} view
 * @param {Map<string, string>} pieces by spot
 */
export function positionText(design, view, pieces) {
  /** @type {Record<string, string[]>} */
  const places = {};
  for (const [spot, piece] of pieces) {
    (places[piece] ??= []).push(spot.includes("*") ? gettext("in hand") : spot);
  }
  const lists = Object.entries(places).map(
    ([piece, spots]) => `${design.pieceText(piece)}: ${spots.join(", ")}`,
  );
  return [design.title(), ...lists, design.remark?.(view)].filter(Boolean).join(". ");
}
