/** The Hex board; see ../types.d.ts. */

import { svg } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { drawCircle, drawStone } from "../grid/art.js";
import { mountGrid } from "../grid/board.js";
import { colourText } from "../grid/wording.js";
import { drawChain, drawGround, layOut } from "./art.js";

export { actionText } from "../grid/wording.js";

/** @typedef {import("../grid/types.js").View & {chain: string[]}} View */

/** @type {View} */
export const SAMPLE = {
  rows: 7,
  columns: 7,
  cells: "....b.....wb...w.bbw...wbw...wwb....bbw....b.....",
  last: "b7",
  chain: [],
  turn: 1,
  plies: 15,
  ending: null,
};

/** @type {import("../grid/types.js").Design<View>} */
const DESIGN = {
  name: "hex",
  title: () => gettext("Hex board"),
  stones: "bw",
  layOut,
  drawGround,
  drawPiece: (piece) => drawStone(piece, 39),
  pieceText: colourText,
  drawOver({ chain, last, cells }, layout) {
    const swapped = last === "swap" && layout.cells[cells.indexOf("w")];
    return [
      chain.length > 0 && svg("g", { class: "hex-chain" }, ...drawChain(chain.map(layout.at))),
      swapped && drawCircle(swapped, "grid-last", 13),
    ];
  },
  remark: ({ chain }) =>
    chain.length ? gettext("The winning chain: %(cells)s", { cells: chain.join(", ") }) : "",
  prompt({ plies }, actions) {
    if (actions.includes("swap"))
      return gettext("Place a stone, or swap to make Black’s your own.");
    return plies % 2
      ? gettext("Join the white edges, left and right.")
      : gettext("Join the black edges, top and bottom.");
  },
};

/**
 * @param {HTMLElement} element
 * @param {(action: string) => void} [send]
 */
export const mount = (element, send) => mountGrid(DESIGN, element, send);

/**
 * @param {View} _view
 * @param {number} seat
 */
export const holdings = (_view, seat) =>
  seat ? gettext("left to right") : gettext("top to bottom");

/**
 * @param {string} _reason
 * @param {View} view
 */
export function endingText(_reason, { ending }) {
  return ending?.winner
    ? gettext("White joined left and right.")
    : gettext("Black joined top and bottom.");
}
