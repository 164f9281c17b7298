/** A move as the player builds it. */

import { pathOf } from "./layout.js";

export class Draft {
  /** @type {string | null} The spot of the piece that has been picked up. */
  from = null;
  #moves;

  /**
   * @param {string[]} actions the legal ones
   * @param {number} seat
   */
  constructor(actions, seat) {
    this.actions = actions;
    this.#moves = actions.map((action) => ({ action, path: pathOf(action, seat) }));
  }

  /** Where a stone may go or a piece be picked up, or once one is, where it may land. */
  get choices() {
    const spots = this.#moves.flatMap(({ path: [first, second] }) => {
      if (this.from) return first === this.from ? second : [];
      return first ?? [];
    });
    return [...new Set(spots)];
  }

  /**
   * @param {string} spot
   * @returns {string[]} the actions that it completes, of which a promotion has several
   */
  choose(spot) {
    const wanted = String(this.from ? [this.from, spot] : [spot]);
    const complete = this.#moves.filter(({ path }) => String(path) === wanted);
    if (!complete.length) {
      const lifts = spot !== this.from && this.#moves.some(({ path }) => path[0] === spot);
      this.from = lifts ? spot : null;
    }
    return complete.map(({ action }) => action);
  }
}
