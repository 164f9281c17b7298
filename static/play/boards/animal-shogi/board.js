/** The board of Animal shogi, with a hand on either side; see ../grid/types.d.ts. */

import { svg } from "../../../common/dom.js";
import { gettext, ngettext } from "../../../common/i18n.js";
import { drawCheck, drawCircle, drawCoordinates, drawSquare, drawText } from "../grid/art.js";
import { describeGrid } from "../grid/board.js";
import { PITCH, gridCells, handSpot, layoutOf } from "../grid/layout.js";
import { drawAnimal } from "./animals.js";

/** @import { GridGame, Layout, Point } from "../grid/types.js" */
/** @typedef {import("../grid/types.js").View & {hands: string[]}} View */

const DROPPED = [..."CEG"];
/** From the centres of the outer columns to those of the hands. */
const HAND_GAP = 124;

/**
 * Each player's hand is on their right, and fills from their own end.
 * @param {number} bottom
 */
function handSpots(bottom) {
  return [0, 1].flatMap((seat) =>
    DROPPED.map((piece, at) => {
      const [row, column, x] =
        seat === bottom ? [3 - at, 3, 2 * PITCH + HAND_GAP] : [at, -1, -HAND_GAP];
      return { name: handSpot(piece, seat), row, column, x, y: row * PITCH };
    }),
  );
}

/** @param {View} view */
function inHand({ hands }) {
  const all = hands.flatMap((hand, seat) =>
    DROPPED.map((piece) => ({
      spot: handSpot(piece, seat),
      piece: seat ? piece.toLowerCase() : piece,
      count: hand.split(piece).length - 1,
    })),
  );
  return all.filter(({ count }) => count > 0);
}

/**
 * The lion of whoever is to move.
 * @param {View} view
 * @param {Layout} layout
 */
const lionOf = ({ cells, plies }, layout) => layout.cells[cells.indexOf("Ll"[plies % 2])];

/**
 * @param {Point} tile
 * @param {string} text
 */
function drawBadge({ x, y }, text) {
  const corner = { x: x + 33, y: y - 33 };
  return svg(
    "g",
    {},
    drawCircle(corner, "shogi-badge", 15),
    drawText(corner, "shogi-badge-text", text),
  );
}

/** @param {Layout} layout */
function drawGround(layout) {
  const trays = [0, 1].map((seat) => {
    const { x, y } = layout.at(handSpot("E", seat));
    const box = { x: x - 48, y: y - 150, width: 96, height: 300, rx: 12 };
    return svg("rect", { class: `shogi-hand ${seat ? "shogi-night" : "shogi-day"}`, ...box });
  });
  const homes = ["shogi-dusk", "shogi-meadow", "shogi-meadow", "shogi-dawn"];
  return [
    ...trays,
    svg("rect", { class: "grid-frame", x: -70, y: -70, width: 340, height: 440, rx: 14 }),
    ...layout.cells.map((cell, at) => drawSquare(cell, homes[Math.floor(at / 3)], 98, 5)),
    ...drawCoordinates(layout, { x: 0, y: 60 }, 60),
  ];
}

/** @type {GridGame<View>} */
const game = {
  name: "animal-shogi",
  title: gettext("Animal shogi board"),
  shape: 1.245,
  seatClasses: ["shogi-day", "shogi-night"],
  layOut: (view, bottom) =>
    layoutOf(
      gridCells(view, { turned: bottom === 1 }),
      { x: HAND_GAP + 50, y: 70 },
      handSpots(bottom),
    ),
  drawGround,
  drawPiece: drawAnimal,
  pieceNames: {
    L: gettext("Day’s lion"),
    G: gettext("Day’s giraffe"),
    E: gettext("Day’s elephant"),
    C: gettext("Day’s chick"),
    H: gettext("Day’s hen"),
    l: gettext("Night’s lion"),
    g: gettext("Night’s giraffe"),
    e: gettext("Night’s elephant"),
    c: gettext("Night’s chick"),
    h: gettext("Night’s hen"),
  },
  held: (view) => inHand(view).map(({ spot, piece }) => [spot, piece]),
  drawUnder: (view, layout) => [view.check && drawCheck(lionOf(view, layout))],
  drawOver: (view, layout) => [
    ...inHand(view).map(
      ({ spot, count }) => count > 1 && drawBadge(layout.at(spot), String(count)),
    ),
    view.check && drawBadge(lionOf(view, layout), "!"),
  ],
  materialText: ({ hands }, seat) =>
    ngettext("%(count)s animal in hand", "%(count)s animals in hand", hands[seat].length),
  endings: {
    arrived: gettext("The lion reached the far row."),
    no_move: gettext("The lion was trapped: no move was left."),
    repetition: gettext("The same position came up three times."),
    move_limit: gettext("The limit of 128 moves each was reached."),
  },
  sample: {
    rows: 4,
    columns: 3,
    cells: ".l.ge...GEL.",
    hands: ["C", "C"],
    last: "a1-a2",
    plies: 4,
  },
};

export default describeGrid(game);
