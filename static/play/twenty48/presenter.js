/** Decides what the board shows: the game as it goes on, or a step of its replay. */

import { Playback } from "../../live/playback.js";
import { Replay } from "../../live/replay.js";
import { pause } from "../../common/motion.js";
import { SLIDE_MILLISECONDS } from "./board.js";
import { slideTime } from "./paces.js";
import { isDirection } from "./slide.js";

/** @import { Step } from "../../live/protocol.js" */
/** @import { StepLog } from "../../live/step-log.js" */
/** @import { mount } from "./board.js" */
/** @import { Connection, View } from "./types.js" */

const LONGEST_QUEUE = 8;
const CATCH_UP_MILLISECONDS = 45;
const REPLAY_MILLISECONDS = 160;

export class Presenter extends EventTarget {
  /** @type {View | null} */
  view = null;
  seq = 0;
  reviewing = false;

  #connection;
  #board;
  #playback;

  /**
   * Fires "change" whenever `view` or `reviewing` has changed.
   * @param {Connection} connection
   * @param {StepLog<View>} log
   * @param {ReturnType<typeof mount>} board
   * @param {HTMLElement} replayElement
   */
  constructor(connection, log, board, replayElement) {
    super();
    this.#connection = connection;
    this.#board = board;
    /** @type {import("../../live/playback.js").Stage<View, any>} */
    const live = {
      show: (view, seq) => this.reviewing || this.#show(view, seq),
      animate: (step, behind) => this.#follow(step, behind),
      settle: (frame) => this.replay.setLength(frame.seq),
    };
    this.#playback = new Playback(log, live, LONGEST_QUEUE);
    this.replay = new Replay(replayElement, log, {
      show: (view, seq) => {
        this.reviewing = true;
        this.#show(view, seq);
      },
      animate: async (step) => {
        this.reviewing = true;
        this.#animate(step, SLIDE_MILLISECONDS);
      },
      stopsAt: (step) => !isDirection(step.action),
      interval: REPLAY_MILLISECONDS,
    });
    connection.on("frame", (frame) => this.#playback.push(frame));
    // A refused move has already slid on the screen.
    connection.on("error", ({ seq }) => seq !== undefined && !this.reviewing && this.showPresent());
  }

  /**
   * Slide at once for a move that is on its way to the server.
   * @param {string} action
   */
  anticipate(action) {
    if (isDirection(action) && !this.#playback.busy) this.#board.slide(action);
  }

  showPresent() {
    const { frame } = this.#connection;
    this.replay.stop();
    this.reviewing = false;
    if (frame) this.#show(frame.view, frame.seq);
  }

  /**
   * @param {Step<View>} step
   * @param {number} behind
   */
  async #follow(step, behind) {
    const frame = this.#connection.frame;
    if (this.reviewing || !frame) return;
    const hurry = step.actor === 0 && behind > 1;
    const usual = step.thought ? slideTime(frame.pace) : SLIDE_MILLISECONDS;
    const duration = hurry ? Math.min(usual, CATCH_UP_MILLISECONDS) : usual;
    this.#animate(step, duration);
    if (hurry) await pause(duration);
  }

  /**
   * @param {Step<View>} step
   * @param {number} duration
   */
  #animate({ view, seq, action }, duration) {
    if (action === "undo") this.#board.show(view);
    else this.#board.animate(view, duration);
    this.#arrive(view, seq);
  }

  /**
   * @param {View} view
   * @param {number} seq
   */
  #show(view, seq) {
    this.#board.show(view);
    this.#arrive(view, seq);
  }

  /**
   * @param {View} view
   * @param {number} seq
   */
  #arrive(view, seq) {
    Object.assign(this, { view, seq });
    this.replay.seq = seq;
    this.dispatchEvent(new Event("change"));
  }
}
