/** The Othello board; see ../grid/types.d.ts. */

import { svg } from "../../../common/dom.js";
import { gettext, ngettext } from "../../../common/i18n.js";
import { drawCircle, drawCoordinates, drawSquare, drawStone } from "../grid/art.js";
import { describeGrid } from "../grid/board.js";
import { PITCH, gridCells, layoutOf } from "../grid/layout.js";
import { countStones } from "../grid/wording.js";

/** @import { GridGame, View } from "../grid/types.js" */

/** @type {GridGame<View>} */
const game = {
  name: "othello",
  title: gettext("Othello board"),
  stones: "bw",
  dotsChoices: true,
  forcedAction: "pass",
  layOut: (view) => layoutOf(gridCells(view), { x: 82, y: 82 }),
  drawGround(layout, { rows }) {
    const studs = [1.5 * PITCH, (rows - 2.5) * PITCH];
    return [
      svg("rect", { class: "grid-frame", ...layout.box, rx: 20 }),
      ...layout.cells.map((cell) => drawSquare(cell, "othello-cell")),
      ...studs.flatMap((x) => studs.map((y) => drawCircle({ x, y }, "othello-stud", 7))),
      ...drawCoordinates(layout, { x: 0, y: 66 }, 66),
    ];
  },
  drawPiece: (piece) => drawStone(piece, 41),
  prompt(_, [first]) {
    if (first === "pass") return gettext("No move flips a disc, so your turn passes.");
    return gettext("You can play on the lighter squares.");
  },
  materialText: (view, seat) =>
    ngettext("%(count)s disc", "%(count)s discs", countStones(view, seat)),
  endingText(_reason, view) {
    const [black, white] = [0, 1].map((seat) => countStones(view, seat));
    return gettext("Discs: Black %(black)s, White %(white)s.", { black, white });
  },
  sample: {
    rows: 8,
    columns: 8,
    cells: "..........w.b.....wwbw...bwbbbb..bbwwbw...bwbw.....bww......b...",
    last: "g4",
    plies: 23,
  },
};

export default describeGrid(game);
