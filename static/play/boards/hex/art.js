/** Hex's rhombus of cells, its four edges, and a winning chain. */

import { svg } from "../../../common/dom.js";
import { disc, drawCoordinates } from "../grid/art.js";
import { PITCH, distance, gridCells, layoutOf } from "../grid/layout.js";

/** @import { Layout, Point, Spot, View } from "../grid/types.js" */

const RISE = (PITCH * Math.sqrt(3)) / 2;
const CORNER = PITCH / Math.sqrt(3);
/** In cells, from the outer centres to the outside of the edges. */
const RIM = 0.92;

/**
 * @param {number} row
 * @param {number} column
 */
const place = (row, column) => ({ x: (column + row / 2) * PITCH, y: row * RISE });

/** @param {Point[]} points */
const outline = (points) => `M${points.map(({ x, y }) => `${x} ${y}`).join(" ")}z`;

/** @param {Point} centre */
function hexagon({ x, y }) {
  const angles = [0, 1, 2, 3, 4, 5].map((corner) => (corner * Math.PI) / 3);
  return outline(
    angles.map((each) => ({ x: x + CORNER * Math.sin(each), y: y + CORNER * Math.cos(each) })),
  );
}

/** @param {View} view */
export const layOut = (view) => layoutOf(gridCells(view, { place }), { x: 152, y: 128 });

/**
 * @param {Layout} layout
 * @param {View} view
 */
export function drawGround(layout, { rows }) {
  const [near, far, middle] = [-RIM, rows - 1 + RIM, place((rows - 1) / 2, (rows - 1) / 2)];
  // The two sharp corners are cut off, which leaves more of a phone's width for the cells.
  const cut = 0.22;
  const [topLeft, bottomRight] = [place(near + cut, near + cut), place(far - cut, far - cut)];
  const sides = [
    [topLeft, place(near, near + 2 * cut), place(near, far)],
    [place(near, far), place(far - 2 * cut, far), bottomRight],
    [bottomRight, place(far, far - 2 * cut), place(far, near)],
    [place(far, near), place(near + 2 * cut, near), topLeft],
  ];
  return [
    svg("path", { class: "hex-rim", d: outline(sides.flat()) }),
    ...sides.map((side, at) =>
      svg("path", { class: `hex-edge grid-${"bw"[at % 2]}`, d: outline([middle, ...side]) }),
    ),
    svg("path", { class: "hex-cells", d: layout.cells.map(hexagon).join("") }),
    ...drawCoordinates(layout, { x: -52, y: -108 }, 138),
  ];
}

/**
 * A line between each two stones of a group that touch.
 * @param {Spot[]} stones
 */
export function drawChain(stones) {
  const links = stones.flatMap((from, at) =>
    stones
      .slice(0, at)
      .filter((to) => distance(from, to) < 1.1 * PITCH)
      .map((to) => `M${from.x} ${from.y}L${to.x} ${to.y}`),
  );
  const knots = stones.map(({ x, y }) => disc(x, y, 7));
  const d = [...links, ...knots].join("");
  return [svg("path", { d }), svg("path", { d })];
}
