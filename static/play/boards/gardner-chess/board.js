/** The board of Gardner chess; see ../grid/types.d.ts. */

import { svg } from "../../../common/dom.js";
import { gettext, ngettext } from "../../../common/i18n.js";
import { drawCheck, drawCoordinates, drawSquare } from "../grid/art.js";
import { describeGrid } from "../grid/board.js";
import { gridCells, layoutOf } from "../grid/layout.js";
import { drawPiece } from "./pieces.js";

/** @import { GridGame, View } from "../grid/types.js" */

/** @type {GridGame<View>} */
const game = {
  name: "gardner-chess",
  promotes: true,
  title: gettext("Gardner chess board"),
  seatClasses: ["grid-w", "grid-b"],
  layOut: (view, bottom) =>
    layoutOf(gridCells(view, { upwards: true, turned: bottom === 1 }), { x: 72, y: 72 }),
  drawGround: (layout) => [
    svg("rect", { class: "grid-frame", ...layout.box, rx: 13 }),
    ...layout.cells.map((cell, at) => drawSquare(cell, at % 2 ? "chess-light" : "chess-dark")),
    ...drawCoordinates(layout, { x: 0, y: 60 }, 61),
  ],
  drawPiece,
  pieceNames: {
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
  },
  drawUnder: ({ check, cells, plies }, layout) => [
    check && drawCheck(layout.cells[cells.indexOf("Kk"[plies % 2])]),
  ],
  materialText({ cells }, seat) {
    const count = cells.match(seat ? /[a-z]/g : /[A-Z]/g)?.length ?? 0;
    return ngettext("%(count)s piece", "%(count)s pieces", count);
  },
  endings: {
    checkmate: gettext("Checkmate."),
    stalemate: gettext("Stalemate: no legal move, and no check."),
    repetition: gettext("The same position came up three times."),
    no_progress: gettext("50 moves each, with no capture and no move of a pawn."),
    material: gettext("Too few pieces are left for a checkmate."),
    move_limit: gettext("The limit of 128 moves each was reached."),
  },
  sample: {
    rows: 5,
    columns: 5,
    cells: "rnbqkp.p.p.pNp.PP.PPR.BQK",
    last: "d4-d3",
    plies: 6,
  },
};

export default describeGrid(game);
