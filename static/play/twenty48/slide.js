/** The rule of sliding, so that tiles can move before the server has answered. */

/** @import { Direction } from "./types.js" */

/** @type {Direction[]} */
export const DIRECTIONS = ["N", "E", "S", "W"];

/**
 * @param {string | null | undefined} action
 * @returns {action is Direction}
 */
export function isDirection(action) {
  return DIRECTIONS.some((direction) => direction === action);
}

/**
 * The cells of each row or column, from the wall that the tiles move towards.
 * @param {number} size
 * @param {Direction} direction
 */
function lines(size, direction) {
  const [across, along] = "EW".includes(direction) ? [size, 1] : [1, size];
  const numbers = Array.from({ length: size }, (_, number) => number);
  const places = "NW".includes(direction) ? numbers : [...numbers].reverse();
  return numbers.map((line) => places.map((place) => line * across + place * along));
}

/**
 * @param {number[]} before
 * @param {Direction} direction
 * @returns {{cells: number[], paths: [number, number][]} | null} null if nothing moves
 */
export function slide(before, direction) {
  const cells = before.map(() => 0);
  /** @type {[number, number][]} */
  const paths = [];
  for (const line of lines(Math.sqrt(before.length), direction)) {
    let end = -1;
    let waiting = 0;
    for (const from of line.filter((cell) => before[cell])) {
      const merges = before[from] === waiting;
      if (!merges) end += 1;
      waiting = merges ? 0 : before[from];
      cells[line[end]] += before[from];
      paths.push([from, line[end]]);
    }
  }
  return paths.some(([from, to]) => from !== to) ? { cells, paths } : null;
}
