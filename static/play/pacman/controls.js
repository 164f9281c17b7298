/** A person's side of a live game: steering, pausing, and telling the server what has arrived. */

import { byId, isTaken } from "../../common/dom.js";
import { directionOfKey, listenForSwipes } from "../../common/input.js";

/** @import { TickBuffer } from "./tick-buffer.js" */
/** @import { Connection, Direction, PacmanFrame } from "./types.js" */

const CONFIRM_TICKS = 3;

export class Controls {
  #connection;
  #ticks;
  #confirmed = { epoch: -1, tick: 0 };
  #lastTurn = "";
  /** @type {Direction | undefined} */
  #held;

  /**
   * @param {Connection} connection
   * @param {TickBuffer} ticks
   */
  constructor(connection, ticks) {
    this.#connection = connection;
    this.#ticks = ticks;
    listenForSwipes(byId("pad"), (direction) => this.steer(direction), true);
    byId("pause").addEventListener("click", () => connection.togglePause());
    document.addEventListener("visibilitychange", () => document.hidden && this.pause());
    addEventListener("class-pause", () => this.pause());
    document.addEventListener("keydown", (event) => this.#press(event));
    document.addEventListener("keyup", (event) => {
      if (directionOfKey(event) === this.#held) this.#held = undefined;
    });
    addEventListener("blur", () => (this.#held = undefined));
  }

  /** @param {PacmanFrame} frame */
  take(frame) {
    const { epoch, seq: tick } = frame;
    // A key that is held through a death counts for the next life, as a joystick would.
    if (frame.phase === "ready" && !frame.paused && this.#held) this.steer(this.#held);
    const known = epoch === this.#confirmed.epoch && tick - this.#confirmed.tick < CONFIRM_TICKS;
    if (!this.#connection.plays || frame.paused || known) return;
    this.#confirmed = { epoch, tick };
    this.#connection.send({ type: "seen", epoch, tick });
  }

  /** @param {Direction} direction */
  steer(direction) {
    const { frame, plays, state } = this.#connection;
    if (!frame || !plays || state !== "open") return;
    if (frame.paused === "class") return;
    // A long swipe reports its direction again and again.
    if (!frame.paused && this.#lastTurn === `${frame.epoch} ${direction}`) return;
    this.#lastTurn = `${frame.epoch} ${direction}`;
    this.#connection.send({ type: "steer", ...this.#ticks.turn(direction) });
    if (frame.paused) this.#connection.command("resume");
  }

  pause() {
    if (this.#connection.plays && !this.#connection.frame?.paused) this.#connection.command("pause");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const direction = directionOfKey(event);
    const pauses = [" ", "p", "P", "Escape"].includes(event.key);
    if (!this.#connection.plays || isTaken(event) || !(direction || pauses)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (direction) this.steer((this.#held = direction));
    else this.#connection.togglePause();
  }
}
