/** Where cells are, and which spots an action names. What is legal is for the server to say. */

/** @import { GridGame, Layout, Point, Spot, View } from "./types.js" */

export const PITCH = 100;

/**
 * A grid whose top left cell is at the origin.
 * @param {View} view
 * @param {object} [manner]
 * @param {string} [manner.letters] name the columns
 * @param {boolean} [manner.upwards] whether row 1 is at the bottom
 * @param {boolean} [manner.turned]
 * @param {(row: number, column: number) => Point} [manner.place]
 * @returns {Spot[]}
 */
export function gridCells({ rows, columns }, manner = {}) {
  const { letters = "abcdefghijk", upwards, turned, place } = manner;
  return Array.from({ length: rows * columns }, (_, index) => {
    const [down, across] = [Math.floor(index / columns), index % columns];
    const name = letters[across] + (upwards ? rows - down : down + 1);
    const [row, column] = turned ? [rows - 1 - down, columns - 1 - across] : [down, across];
    return {
      name,
      row,
      column,
      ...(place?.(row, column) ?? { x: column * PITCH, y: row * PITCH }),
    };
  });
}

/**
 * @param {Spot[]} cells
 * @param {Point} margin around the outermost centres
 * @param {Spot[]} [hands]
 * @returns {Layout}
 */
export function layoutOf(cells, margin, hands = []) {
  const spots = new Map([...cells, ...hands].map((spot) => [spot.name, spot]));
  const width = Math.max(...cells.map(({ x }) => x)) + 2 * margin.x;
  const height = Math.max(...cells.map(({ y }) => y)) + 2 * margin.y;
  return {
    box: { x: -margin.x, y: -margin.y, width, height },
    cells,
    spots,
    at(name) {
      const spot = spots.get(name);
      if (!spot) throw new Error(`The board has no ${name}`);
      return spot;
    },
  };
}

/**
 * @param {string} piece a capital
 * @param {number} seat
 */
export const handSpot = (piece, seat) => `${piece}*${seat}`;

/**
 * One spot for a stone, two for a move or a drop, and none for a pass or a swap.
 * @param {string} action
 * @param {number} seat whose action it is
 * @returns {string[]}
 */
export function pathOf(action, seat) {
  const cells = action.match(/[a-z]\d+/g) ?? [];
  return action[1] === "*" ? [handSpot(action[0], seat), ...cells] : [...cells];
}

/** @param {View} view */
export const moverOf = ({ turn, plies = 0 }) => turn ?? plies % 2;

/**
 * The spots of an action that is still to be taken in this position.
 * @param {GridGame} game
 * @param {View} view
 * @param {string} action
 */
export function pathIn(game, view, action) {
  return game.pathOf?.(action, view) ?? pathOf(action, moverOf(view));
}

/**
 * The spots of the action that led to this position.
 * @param {GridGame} game
 * @param {View} view
 */
export function lastPath(game, view) {
  return game.lastPath?.(view) ?? pathOf(view.last ?? "", (view.plies + 1) % 2);
}

/**
 * @param {Point} a
 * @param {Point} b
 */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Iterable<Spot>} spots
 * @param {(spot: Spot) => number} cost Infinity rules a spot out
 */
export function cheapest(spots, cost) {
  const priced = [...spots].map((spot) => ({ spot, price: cost(spot) }));
  return priced
    .filter(({ price }) => price < Infinity)
    .sort((a, b) => a.price - b.price)
    .at(0)?.spot;
}

/**
 * @param {Iterable<Spot>} spots
 * @param {Point} point
 */
export function spotAt(spots, point) {
  return cheapest(spots, (spot) => {
    const reach = Math.max(Math.abs(spot.x - point.x), Math.abs(spot.y - point.y));
    return reach <= 0.6 * PITCH ? distance(spot, point) : Infinity;
  });
}

/**
 * The next spot in a direction, or at the edge the same one.
 * @param {Layout} layout
 * @param {Spot} from
 * @param {number[]} direction in rows and columns
 */
export function neighbour({ spots }, from, [down, right]) {
  const next = cheapest(spots.values(), ({ row, column }) => {
    const [rows, columns] = [row - from.row, column - from.column];
    const [along, aside] = [rows * down + columns * right, rows * right + columns * down];
    return along > 0 && (right || !aside) ? along + 3 * Math.abs(aside) : Infinity;
  });
  return next ?? from;
}
