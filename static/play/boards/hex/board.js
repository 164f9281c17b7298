/** The Hex board; see ../grid/types.d.ts. */

import { svg } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { drawCircle, drawStone } from "../grid/art.js";
import { describeGrid } from "../grid/board.js";
import { drawChain, drawGround, layOut } from "./art.js";

/** @import { GridGame } from "../grid/types.js" */

/** @typedef {import("../grid/types.js").View & {chain: string[]}} View */

/** @type {GridGame<View>} */
const game = {
  name: "hex",
  title: gettext("Hex board"),
  shape: 1.58,
  stones: "bw",
  layOut,
  drawGround,
  drawPiece: (piece) => drawStone(piece, 39),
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
  materialText: (_view, seat) => (seat ? gettext("left to right") : gettext("top to bottom")),
  endingText: (_reason, { ending }) =>
    ending?.winner
      ? gettext("White joined left and right.")
      : gettext("Black joined top and bottom."),
  sample: {
    rows: 7,
    columns: 7,
    cells: "....b.....wb...w.bbw...wbw...wwb....bbw....b.....",
    last: "b7",
    chain: [],
    plies: 15,
  },
};

export default describeGrid(game);
