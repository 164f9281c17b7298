/** A move as the player builds it, square by square. */

import { pathOf } from "./squares.js";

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
