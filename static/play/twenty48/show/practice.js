/** Taking over in a show of one's own. */

import { byId } from "../../../common/dom.js";

/** @import { ShowFrame, Shown } from "./types.js" */

/**
 * @param {ShowFrame} frame
 * @param {number} lane
 * @param {Shown | null} position
 */
export function practise({ seed, thinking, players }, lane, position) {
  if (!position) return;
  const form = /** @type {HTMLFormElement} */ (byId("practise"));
  const { cells, score, moves } = position;
  const size = Math.sqrt(cells.length);
  const rows = Array.from({ length: size }, (_, row) => cells.slice(row * size, (row + 1) * size));
  const fields = { board: JSON.stringify(rows), score, moves, seed, thinking, bot: players[lane].agent };
  for (const [name, value] of Object.entries(fields)) form[name].value = value;
  form.submit();
}
