/** The Go board; see ../grid/types.d.ts. */

import { svg } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { drawAt, drawCircle, drawCoordinates, drawSquare, drawStone } from "../grid/art.js";
import { describeGrid } from "../grid/board.js";
import { PITCH, gridCells, layoutOf } from "../grid/layout.js";
import { endingText, isCounted, materialText, prompt, remark, warning } from "./wording.js";

/** @import { GridGame } from "../grid/types.js" */
/** @import { View } from "./wording.js" */

const STONES = "............bw.....b.bw.w...bbww......bw.....b.bbw.w....bwww.....bbw.............";

/** @param {number} size */
function starPoints(size) {
  const [middle, corners] = [(size - 1) / 2, size < 9 ? [] : [2, size - 3]];
  const points = [[middle, middle], ...corners.flatMap((x) => corners.map((y) => [x, y]))];
  return points.map(([x, y]) => ({ x: x * PITCH, y: y * PITCH }));
}

/** @type {GridGame<View>} */
const game = {
  name: "go",
  title: gettext("Go board"),
  stones: "bw",
  standingAction: "pass",
  layOut: (view) =>
    layoutOf(gridCells(view, { letters: "abcdefghj", upwards: true }), { x: 84, y: 84 }),
  drawGround(layout, { rows }) {
    const span = (rows - 1) * PITCH;
    const lines = Array.from(
      { length: rows },
      (_, at) => `M0 ${at * PITCH}h${span}M${at * PITCH} 0v${span}`,
    );
    return [
      svg("rect", { class: "grid-frame", ...layout.box, rx: 20 }),
      svg("path", { class: "go-lines", d: lines.join("") }),
      svg("rect", { class: "go-lines go-border", width: span, height: span }),
      ...starPoints(rows).map((point) => drawCircle(point, "go-star", 8)),
      ...drawCoordinates(layout, { x: 0, y: 65 }, 66),
    ];
  },
  drawPiece: (piece) => drawStone(piece, 47),
  drawOver(view, { cells, at }) {
    const owned = isCounted(view) ? cells : [];
    const cross = () => svg("path", { d: "M-18-18 18 18M18-18-18 18" });
    return [
      ...owned.map((cell, index) => {
        const owner = view.cells[index] === "." ? view.area[index] : ".";
        return owner !== "." && drawSquare(cell, `go-territory grid-${owner}`, 34, 4);
      }),
      view.ko && !view.ending && drawSquare(at(view.ko), "go-ko", 46),
      ...view.repeats
        .filter((action) => action !== "pass")
        .map((point) => drawAt(at(point), "go-repeat", cross())),
    ];
  },
  remark,
  prompt,
  warning,
  materialText,
  endingText,
  sample: {
    rows: 9,
    columns: 9,
    cells: STONES,
    area: STONES,
    score: [11, 18.5],
    ko: null,
    repeats: [],
    last: "g7",
    plies: 22,
  },
};

export default describeGrid(game);
