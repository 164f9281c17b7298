/** Keeps every move that is typed while the server is still answering an earlier one. */

import { isDirection, slide } from "./slide.js";

/** @import { Connection, Direction } from "./types.js" */

// As many of the longest action, "undo", as fit one message.
const MOST_A_MESSAGE = 20;
const MOST_WAITING = 200;

export class TypeAhead {
  /** @type {string[]} */
  #waiting = [];
  #connection;
  #listener;

  /**
   * @param {Connection} connection
   * @param {{sent: (action: string) => void, blocked: (direction: Direction) => void}} listener
   *   hears of the first action in each message, and of moves that would change nothing
   */
  constructor(connection, listener) {
    this.#connection = connection;
    this.#listener = listener;
    connection.on("change", () => this.#send());
    connection.on("error", ({ code }) => {
      if (code !== "repeated") this.#waiting = [];
    });
  }

  /** Whether this tab holds the seat of a running game and a person is playing it. */
  get inPlay() {
    const { frame, plays } = this.#connection;
    return plays && !frame?.players[0].stand_in && !frame?.paused;
  }

  get isWaiting() {
    return this.#waiting.length > 0 || !this.#connection.mayAct;
  }

  /** @param {string} action */
  push(action) {
    // Moves made blindly at a board that has lost its server would ruin the game.
    const heard = this.inPlay && this.#connection.state === "open";
    if (heard && this.#waiting.length < MOST_WAITING) this.#waiting.push(action);
    this.#send();
  }

  #send() {
    const { frame, mayAct } = this.#connection;
    if (!this.inPlay) this.#waiting = [];
    if (!frame || !mayAct) return;
    while (this.#waiting.length) {
      const [first] = this.#waiting;
      if (isDirection(first) ? slide(frame.view.cells, first) : frame.view.can_undo) {
        this.#connection.act(this.#waiting.splice(0, MOST_A_MESSAGE).join(" "));
        this.#listener.sent(first);
        return;
      }
      this.#waiting.shift();
      if (isDirection(first)) this.#listener.blocked(first);
    }
  }
}
