/** A person's side of a live game: steering, pausing, and telling the server what has arrived. */

import { byId, isTaken } from "../../common/dom.js";
import { directionOfKey, listenForSwipes } from "../../common/steering.js";

/** @import { Connection } from "../../live/connection.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Direction, PacmanFrame } from "./types.js" */

const CONFIRM_TICKS = 3;

export class Controls {
  #connection;
  #playhead;
  /** @type {PacmanFrame | null} */
  #frame = null;
  #confirmed = { epoch: -1, tick: 0 };
  #lastTurn = "";
  /** @type {Direction | undefined} */
  #held;

  /**
   * @param {Connection} connection
   * @param {Playhead} playhead
   */
  constructor(connection, playhead) {
    this.#connection = connection;
    this.#playhead = playhead;
    listenForSwipes(byId("pad"), (direction) => this.steer(direction), true);
    byId("pause").addEventListener("click", () => this.#togglePause());
    document.addEventListener("visibilitychange", () => document.hidden && this.pause());
    addEventListener("class-pause", () => this.pause());
    document.addEventListener("keydown", (event) => this.#press(event));
    document.addEventListener("keyup", (event) => {
      if (directionOfKey(event) === this.#held) this.#held = undefined;
    });
    addEventListener("blur", () => (this.#held = undefined));
  }

  get #plays() {
    return this.#connection.you.active && this.#frame?.status === "playing";
  }

  /** @param {PacmanFrame} frame */
  take(frame) {
    const { epoch, seq: tick } = (this.#frame = frame);
    // A key that is held through a death counts for the next life, as a joystick would.
    if (frame.phase === "ready" && !frame.paused && this.#held) this.steer(this.#held);
    const known = epoch === this.#confirmed.epoch && tick - this.#confirmed.tick < CONFIRM_TICKS;
    if (!this.#plays || frame.paused || known) return;
    this.#confirmed = { epoch, tick };
    this.#connection.tell({ type: "seen", epoch, tick });
  }

  /** @param {Direction} direction */
  steer(direction) {
    const frame = this.#frame;
    if (!frame || !this.#plays || this.#connection.link !== "open") return;
    if (frame.paused === "class") return;
    // A long swipe reports its direction again and again.
    if (!frame.paused && this.#lastTurn === `${frame.epoch} ${direction}`) return;
    this.#lastTurn = `${frame.epoch} ${direction}`;
    this.#connection.tell({ type: "steer", ...this.#playhead.turn(direction) });
    if (frame.paused) this.#connection.command("resume");
  }

  pause() {
    if (this.#plays && !this.#frame?.paused) this.#connection.command("pause");
  }

  #togglePause() {
    if (this.#plays) this.#connection.command(this.#frame?.paused ? "resume" : "pause");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const direction = directionOfKey(event);
    const pauses = [" ", "p", "P", "Escape"].includes(event.key);
    if (!this.#plays || isTaken(event) || !(direction || pauses)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (direction) this.steer((this.#held = direction));
    else this.#togglePause();
  }
}
