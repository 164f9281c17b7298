/** Where ghosts are drawn while they wait in the lair, which the rules do not say. */

/** @import { Maze } from "./maze.js" */
/** @import { Point } from "./types.js" */

const RISING_TICKS = 10;
/** A ghost with a little air around it, and how far the floor reaches past the lair's nodes. */
const [WIDTH, HEIGHT, MARGIN] = [5.7, 6.6, 2.8];
/** For one row, two rows and one column. Those who leave first are nearest the middle. */
const ARRANGEMENTS = [
  { columns: 4, order: [1, 2, 0, 3] },
  { columns: 2, order: [0, 1, 2, 3] },
  { columns: 1, order: [1, 2, 0, 3] },
];

/**
 * A ghost's own place, and the size at which all four fit without touching.
 * @param {Maze} maze
 * @param {number} number
 */
function seatOf(maze, number) {
  const [left, top, right, bottom] = maze.picture.lair;
  const [width, height] = [right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
  const [{ columns, order, scale }] = ARRANGEMENTS.map((each) => ({
    ...each,
    scale: Math.min(width / each.columns / WIDTH, (height * each.columns) / 4 / HEIGHT, 0.9),
  })).sort((one, other) => other.scale - one.scale);
  const [column, row] = [order[number] % columns, Math.floor(order[number] / columns)];
  const x = left - MARGIN + (width * (column + 0.5)) / columns;
  const y = top - MARGIN + (height * columns * (row + 0.5)) / 4;
  return { x, y, scale };
}

/**
 * @param {Maze} maze
 * @param {number} number
 * @param {number} ticks left in the lair
 * @returns {{at: Point, scale: number}}
 */
export function inLair(maze, number, ticks) {
  const { x, y, scale } = seatOf(maze, number);
  if (ticks > RISING_TICKS) return { at: [x, y + (scale * Math.sin(ticks / 2.5)) / 3], scale };
  const [doorX, doorY] = maze.pointOf(maze.picture.door);
  const part = 1 - ticks / RISING_TICKS;
  // It is in line with the door by the time that it reaches the wall.
  const lined = Math.min(1, 1.6 * part);
  const [left, , right] = maze.picture.lair;
  const [across, down] = doorX < left || doorX > right ? [part, lined] : [lined, part];
  return {
    at: [x + (doorX - x) * across, y + (doorY - y) * down],
    scale: scale + (1 - scale) * part,
  };
}
