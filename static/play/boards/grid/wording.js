/** Words that the games on a grid share. */

import { gettext } from "../../../common/i18n.js";

/** @import { GridGame, View } from "./types.js" */

/** @param {string} action */
export function actionText(action) {
  if (action === "pass") return gettext("Pass");
  return action === "swap" ? gettext("Swap") : action;
}

/**
 * @param {GridGame} game
 * @param {string} piece
 */
export function pieceText({ pieceNames }, piece) {
  if (pieceNames) return Object.hasOwn(pieceNames, piece) ? pieceNames[piece] : piece;
  return piece === "b" ? gettext("Black") : gettext("White");
}

/**
 * @param {View} view
 * @param {number} seat
 */
export const countStones = ({ cells }, seat) => [...cells].filter((cell) => cell === "bw"[seat]).length;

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
 * @param {GridGame} game
 * @param {string} spot
 * @param {string} [piece]
 */
export function spotText(game, spot, piece) {
  const place = spot.includes("*") ? gettext("in hand") : spot;
  return `${place}, ${piece ? pieceText(game, piece) : gettext("empty")}`;
}

/**
 * The whole position, for screen readers.
 * @param {GridGame} game
 * @param {View} view
 * @param {Map<string, string>} pieces by spot
 */
export function positionText(game, view, pieces) {
  /** @type {Record<string, string[]>} */
  const places = Object.create(null);
  for (const [spot, piece] of pieces) {
    (places[piece] ??= []).push(spot.includes("*") ? gettext("in hand") : spot);
  }
  const lists = Object.entries(places).map(
    ([piece, spots]) => `${pieceText(game, piece)}: ${spots.join(", ")}`,
  );
  const remark = view.check ? gettext("Check") : game.remark?.(view);
  return [game.title, ...lists, remark].filter(Boolean).join(". ");
}
