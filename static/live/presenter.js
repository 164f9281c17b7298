/** Decides what the board shows: the game as it goes on, or a moment of its past. */

import { Playback } from "./playback.js";
import { Replay } from "./replay.js";
import { pause } from "../common/motion.js";

/** @import { Connection } from "./connection.js" */
/** @import { Step } from "./protocol.js" */
/** @import { StepLog } from "./step-log.js" */

/**
 * @template View, Legal
 * @typedef {object} Board
 * @property {(view: View) => void} show
 * @property {(view: View, manner: {haste: number, arrows?: boolean}) => Promise<void>} animate
 * @property {(legal: Legal | null) => void} offer
 */

/** An agent's whole turn and the move before it arrive together, and need no hurry. */
const EASY_BACKLOG = 4;

/** @template View, Legal */
export class Presenter {
  /** @type {View | null} The view on show. */
  view = null;
  /** The number of steps behind `view`. */
  seq = 0;
  reviewing = false;
  /** @type {{view: View, seq: number} | null} How far the game itself has been played back. */
  live = null;
  /** @type {((step: Step<View>) => boolean) | null} Whether a step is worth a click in a replay. */
  stopsAt = null;
  /** @type {((step: Step<View>) => number) | null} Milliseconds to dwell on a live step. */
  restAfter = null;

  /** @type {(() => void)[]} */
  #changeListeners = [];
  /** @type {((step: Step<View>, before: View) => void)[]} */
  #stepListeners = [];
  #held = false;
  /** @type {symbol | null} Names the animation that is running. */
  #motion = null;
  #connection;
  #board;
  #playback;

  /**
   * @param {Connection<View, Legal>} connection
   * @param {StepLog<View>} log
   * @param {Board<View, Legal>} board
   * @param {HTMLElement} controls takes the replay's buttons
   */
  constructor(connection, log, board, controls) {
    this.#connection = connection;
    this.#board = board;
    /** @type {Playback<View, Legal>} */
    this.#playback = new Playback(log, {
      show: (view, seq) => {
        this.live = { view, seq };
        if (!this.reviewing) this.#show(view, seq);
      },
      animate: (step, behind) => this.#playLive(step, behind),
      settle: () => this.#changed(),
    });
    this.replay = new Replay(controls, log, {
      show: (view, seq) => {
        this.reviewing = true;
        this.#show(view, seq);
      },
      animate: (step) => {
        this.reviewing = true;
        return this.#animate(step, { haste: 1.5 });
      },
      stopsAt: (step) => this.stopsAt?.(step) ?? true,
      interval: 900,
    });
    connection.on("frame", (frame) => this.#playback.push(frame));
    connection.on("change", () => this.#changed());
  }

  /** Whether the board shows the latest frame, with nothing left to animate. */
  get current() {
    return !this.reviewing && !this.#playback.busy && this.view !== null;
  }

  /**
   * Whether the board stands still at the state after this many steps.
   * @param {number} seq
   */
  restsAt(seq) {
    return this.seq === seq && !this.#motion;
  }

  /** @param {() => void} listener hears of any change to the board or the connection */
  onChange(listener) {
    this.#changeListeners.push(listener);
  }

  /** @param {(step: Step<View>, before: View) => void} listener hears of each step as it is played live */
  onStep(listener) {
    this.#stepListeners.push(listener);
  }

  /** @param {boolean} held whether the board must take no action, while the tutor has the word */
  hold(held) {
    this.#held = held;
    this.#changed();
  }

  backToGame() {
    if (!this.reviewing || !this.live) return;
    this.replay.stop();
    this.reviewing = false;
    this.#show(this.live.view, this.live.seq);
  }

  /**
   * @param {Step<View>} step
   * @param {number} behind
   */
  async #playLive(step, behind) {
    const before = this.live?.view;
    this.live = step;
    if (this.reviewing) return;
    if (before) for (const listener of this.#stepListeners) listener(step, before);
    const haste = 1 + Math.max(behind - EASY_BACKLOG, 0) / 2;
    const arrows = this.#connection.frame?.players.every((player) => player.agent);
    await this.#animate(step, { haste, arrows });
    await pause((this.restAfter?.(step) ?? 0) / haste);
  }

  /**
   * @param {Step<View>} step
   * @param {{haste: number, arrows?: boolean}} manner
   */
  async #animate({ view, seq }, manner) {
    const motion = (this.#motion = Symbol());
    await this.#board.animate(view, manner);
    if (this.#motion === motion) this.#arrive(view, seq);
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
    this.view = view;
    this.seq = seq;
    this.#motion = null;
    this.#changed();
  }

  #changed() {
    const { frame, mayAct } = this.#connection;
    if (!frame) return;
    if (!this.reviewing) this.replay.seq = this.seq;
    this.replay.setLength(frame.seq);
    this.#board.offer(this.current && mayAct && !this.#held ? frame.legal : null);
    for (const listener of this.#changeListeners) listener();
  }
}
