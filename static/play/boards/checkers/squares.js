/** Squares 1 to 32, and moves over them. Which moves are legal is for the server to say. */

/** @typedef {import("../types.js").View & {cells: string, last: string | null}} View */

export const SIDE = 100;
export const SQUARES = Array.from({ length: 32 }, (_, index) => index + 1);

/** @param {string} action such as 11-15 or 9x18x27 */
export function pathOf(action) {
  return action.split(/[-x]/).map(Number);
}

/**
 * @param {number} square
 * @param {number} seat the one at the bottom
 */
export function centreOf(square, seat) {
  const index = seat ? square - 1 : 32 - square;
  const row = Math.floor(index / 4);
  const column = 2 * (index % 4) + 1 - (row % 2);
  return { name: String(square), row, column, x: (column + 0.5) * SIDE, y: (row + 0.5) * SIDE };
}

/**
 * The square that a hop jumps over, if it is a jump.
 * @param {number} from
 * @param {number} to
 */
function jumped(from, to) {
  if (Math.abs(from - to) < 7) return null;
  return (from + to + (Math.floor((from - 1) / 4) % 2 ? -1 : 1)) / 2;
}

/**
 * The cells after a piece has gone along a path, or the first part of one.
 * @param {string} before
 * @param {number[]} path
 */
export function walk(before, path) {
  const cells = [...before];
  path.slice(1).forEach((to, hop) => {
    const [from, over] = [path[hop], jumped(path[hop], to)];
    const piece = cells[from - 1];
    const crowned = (piece === "b" && to > 28) || (piece === "w" && to < 5);
    cells[from - 1] = ".";
    if (over) cells[over - 1] = ".";
    cells[to - 1] = crowned ? piece.toUpperCase() : piece;
  });
  return cells.join("");
}

/** A move as the player builds it, square by square. */
export class Draft {
  /** @type {number[]} */
  path = [];
  #moves;

  /** @param {string[]} actions the legal ones */
  constructor(actions) {
    this.#moves = actions.map((action) => ({ action, path: pathOf(action) }));
  }

  get #open() {
    return this.#moves.filter(({ path }) => this.path.every((square, at) => path[at] === square));
  }

  /** The pieces that may move, or once one is chosen, where it may land next. */
  get choices() {
    return [...new Set(this.#open.map(({ path }) => path[this.path.length]))];
  }

  /**
   * @param {number} square the next of the move, its last, or another piece
   * @returns {string | null} the action, as soon as only one is left
   */
  choose(square) {
    const ending = this.#open.filter(({ path }) => path.at(-1) === square);
    if (this.choices.includes(square)) this.path.push(square);
    else if (this.path.length && ending.length === 1) return ending[0].action;
    else this.path = this.#moves.some(({ path }) => path[0] === square) ? [square] : [];
    const [first, ...others] = this.#open;
    return this.path.length > 1 && !others.length ? first.action : null;
  }
}
