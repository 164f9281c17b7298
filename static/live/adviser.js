/** @import { Decision } from "./protocol.js" */
/** @import { Connection } from "./connection.js" */

/** The strongest agent's opinion of any moment of the game. */
export class Adviser {
  /** @type {Map<number, Decision>} */
  #known = new Map();
  /** @type {{seq: number, resolve: (decision: Decision | null) => void} | null} */
  #waiting = null;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    connection.on("hint", ({ seq, decision }) => {
      this.#known.set(seq, decision);
      if (seq === this.#waiting?.seq) this.#waiting.resolve(decision);
    });
    connection.on("error", ({ key }) => key || this.#waiting?.resolve(null));
  }

  /**
   * @param {number} seq
   * @returns {Promise<Decision | null>} null if refused, or replaced by a later question
   */
  async ask(seq) {
    this.#waiting?.resolve(null);
    const known = this.#known.get(seq);
    if (known) return known;
    return new Promise((resolve) => {
      this.#waiting = { seq, resolve };
      this.#connection.askHint(seq);
    });
  }
}
