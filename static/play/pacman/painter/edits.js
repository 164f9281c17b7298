/** What each tool does to a drawing, which is a list of rows of equal length. */

/** @import { Point } from "../types.js" */
/** @typedef {{across: boolean, down: boolean}} Mirrors */

export const [WALL, PILL, POWER, FLOOR, START, LAIR, DOOR] = "#.o PG-";
export const [SHORTEST_SIDE, LONGEST_SIDE] = [7, 60];
const USUAL_LAIR = [5, 2];
/** The lair's wall, the corridor around it, and the maze's wall. */
const LAIR_MARGIN = 3;

export const PLAIN_MAZE = `\
###################
#o...............o#
#.###############.#
#.###############.#
#.###############.#
#.###############.#
#.###         ###.#
#.### ###-### ###.#
#.### #GGGGG# ###.#
#.... #GGGGG# ....#
#.### ####### ###.#
#.###         ###.#
#.###############.#
#.###############.#
#.###############.#
#.###############.#
#.###############.#
#o.......P.......o#
###################`;

/** @param {string[]} rows */
export const sizeOf = (rows) => [rows[0].length, rows.length];

/**
 * @param {string[]} rows
 * @param {(symbol: string, x: number, y: number) => string} change
 */
const mapped = (rows, change) =>
  rows.map((row, y) => [...row].map((symbol, x) => change(symbol, x, y)).join(""));

/**
 * @param {string[]} rows
 * @param {string} kind
 * @returns {Point[]}
 */
export function find(rows, kind) {
  return rows.flatMap((row, y) =>
    [...row].flatMap((symbol, x) => (symbol === kind ? [/** @type {Point} */ ([x, y])] : [])),
  );
}

/**
 * Paint a square and its mirror images. An edge changes with the opposite one, so tunnels have two
 * mouths. Pac-Man, the lair, its door and the corners stay.
 * @param {string[]} rows
 * @param {Point} square
 * @param {string} kind
 * @param {Mirrors} mirrors
 */
export function brushed(rows, square, kind, { across, down }) {
  const ends = sizeOf(rows).map((count) => count - 1);
  const onEdge = square.map((at, axis) => at === 0 || at === ends[axis]);
  if (kind !== WALL && onEdge.every(Boolean)) return rows;
  const [columns, lines] = [across, down].map((isMirrored, axis) =>
    isMirrored || onEdge[axis] ? [square[axis], ends[axis] - square[axis]] : [square[axis]],
  );
  return mapped(rows, (symbol, x, y) =>
    columns.includes(x) && lines.includes(y) && ![START, LAIR, DOOR].includes(symbol) ? kind : symbol,
  );
}

/**
 * @param {string[]} rows
 * @param {Point} square
 */
export function withStart(rows, [column, line]) {
  if ([LAIR, DOOR].includes(rows[line][column])) return rows;
  return mapped(rows, (symbol, x, y) => {
    if (x === column && y === line) return START;
    return symbol === START ? PILL : symbol;
  });
}

/**
 * Move the lair, with its wall, its door and a corridor around it, as near to a square as it fits.
 * @param {string[]} rows
 * @param {Point} square
 */
export function withLair(rows, square) {
  const old = find(rows, LAIR);
  const room = sizeOf(rows).map((count) => count - 2 * LAIR_MARGIN);
  if (room.some((count) => count < 1)) return rows;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const wanted = new Set(old.map((each) => each[axis])).size || USUAL_LAIR[axis];
    const length = Math.min(wanted, room[axis]);
    const first = square[axis] - Math.floor((length - 1) / 2);
    const fitted = Math.min(Math.max(first, LAIR_MARGIN), LAIR_MARGIN + room[axis] - length);
    return [fitted, fitted + length - 1];
  });
  const door = Math.floor((left + right) / 2);
  const moved = mapped(rows, (symbol, x, y) => {
    const away = Math.max(left - x, x - right, top - y, y - bottom);
    if (away <= 0) return LAIR;
    if (away === 1) return x === door && y < top ? DOOR : WALL;
    if (![WALL, LAIR, DOOR].includes(symbol)) return symbol;
    return away === 2 ? FLOOR : WALL;
  });
  return find(moved, START).length ? moved : withStart(moved, [door, bottom + 2]);
}

/**
 * Two more or two fewer squares along an axis, so that the middle stays. Growing repeats the outer
 * wall with its tunnels, and shrinking closes what it cuts.
 * @param {string[]} rows
 * @param {number} axis
 * @param {number} by 1 or -1 on each side
 */
export function resized(rows, axis, by) {
  const size = sizeOf(rows);
  const wanted = size.map((count, each) => count + (each === axis ? 2 * by : 0));
  if (by > 0 ? wanted[axis] > LONGEST_SIDE : wanted[axis] < SHORTEST_SIDE) return rows;
  return mapped(Array(wanted[1]).fill(WALL.repeat(wanted[0])), (_, ...square) => {
    const at = square[axis];
    const last = size[axis] - 1;
    square[axis] = at === 0 ? 0 : at === wanted[axis] - 1 ? last : at - by;
    return rows[square[1]][square[0]];
  });
}
