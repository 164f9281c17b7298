/** The board of Gardner chess; see ../types.d.ts. */

import { svg } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { drawCheck, drawCoordinates, drawSquare } from "../grid/art.js";
import { mountGrid } from "../grid/board.js";
import { gridCells, layoutOf } from "../grid/layout.js";
import { drawPiece } from "./pieces.js";
import { pieceText } from "./wording.js";

export { endingText, holdings } from "./wording.js";

/** @import { Design, View } from "../grid/types.js" */

/** @type {View} */
export const SAMPLE = {
  rows: 5,
  columns: 5,
  cells: "rnbqkp.p.p.pNp.PP.PPR.BQK",
  last: "d4-d3",
  check: false,
  turn: 0,
  plies: 6,
  ending: null,
};

/** @type {Design<View>} */
const DESIGN = {
  name: "gardner-chess",
  title: () => gettext("Gardner chess board"),
  layOut: (view, bottom) =>
    layoutOf(gridCells(view, { upwards: true, turned: bottom === 1 }), { x: 72, y: 72 }),
  drawGround: (layout) => [
    svg("rect", { class: "grid-frame", ...layout.box, rx: 13 }),
    ...layout.cells.map((cell, at) => drawSquare(cell, at % 2 ? "chess-light" : "chess-dark")),
    ...drawCoordinates(layout, { x: 0, y: 60 }, 61),
  ],
  drawPiece,
  pieceText,
  drawUnder: ({ check, cells, plies }, layout) => [
    check && drawCheck(layout.cells[cells.indexOf("Kk"[plies % 2])]),
  ],
  remark: ({ check }) => (check ? gettext("Check") : ""),
};

/**
 * @param {HTMLElement} element
 * @param {(action: string) => void} [send]
 */
export const mount = (element, send) => mountGrid(DESIGN, element, send);
