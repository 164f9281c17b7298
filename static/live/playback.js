/** Decides what a turn game's board shows: each step as it is made, or the replay. */

import { byId } from "../common/dom.js";
import { sleep } from "../common/motion.js";
import { Replay } from "./replay.js";

/** @import { Page } from "./page.js" */
/** @import { Frame, Step } from "./protocol.js" */

/**
 * How a game shows its steps. `behind` counts the live steps that wait after this one.
 * @template View
 * @typedef {object} Stage
 * @property {(view: View) => void} show draws a state at once
 * @property {(step: Step<View>, behind: number) => unknown} animate may return a promise
 * @property {(step: Step<View>, behind: number) => number} restAfter in milliseconds
 * @property {(step: Step<View>, speed: number) => unknown} animateReplay
 * @property {(step: Step<View>) => boolean} [stopsAt] whether a step is worth a click in a replay
 * @property {(step: Step<View>) => boolean} [holdsAt] whether a live step stays until `goOn`
 * @property {number} replayInterval milliseconds between the steps of a replay
 * @property {number} longestQueue with more steps waiting, the board skips to the latest
 */

// A page that missed this few steps, such as a game's opening, fetches and plays them.
const SHORT_GAP = 4;

/** @template [View=any] */
export class Playback {
  /** @type {View | null} The view on show. */
  view = null;
  /** The number of steps behind `view`. */
  seq = 0;
  /** @type {{view: View, seq: number} | null} How far the game itself has been shown. */
  live = null;
  /** @type {Step<View> | null} The step at which the board waits, while the game may go on. */
  held = null;

  #page;
  #stage;
  /** @type {(() => void)[]} */
  #changeListeners = [];
  /** @type {((step: Step<View>, before: View) => void)[]} */
  #stepListeners = [];
  /** True from a frame's arrival until the board has caught up with it. */
  #busy = false;
  #latestSeq = 0;
  /** @type {symbol | null} Names the animation that is running. */
  #motion = null;
  #endHold = () => {};

  /**
   * @param {Page} page
   * @param {Stage<View>} stage
   */
  constructor(page, stage) {
    this.#page = page;
    this.#stage = stage;
    /** @type {Replay<View>} */
    this.replay = new Replay(page, {
      show: (view, seq) => this.#show({ view, seq }),
      animate: (step, speed) => this.#animate(step, () => stage.animateReplay(step, speed)),
      close: () => this.live && this.#show(this.live),
      interval: () => stage.replayInterval,
      stopsAt: stage.stopsAt,
    });
    page.connection.on("frame", (frame) => this.#catchUp(frame));
    page.connection.on("change", () => this.changed());
  }

  get replaying() {
    return this.replay.isOpen;
  }

  /** Whether the board shows the latest frame, with nothing left to animate. */
  get current() {
    return !this.replaying && !this.#busy && this.view !== null;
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

  /** @param {(step: Step<View>, before: View) => void} listener hears of each live step */
  onStep(listener) {
    this.#stepListeners.push(listener);
  }

  /** Leave the step that is held. */
  goOn() {
    this.held = null;
    this.#endHold();
    this.changed();
  }

  changed() {
    if (!this.view) return;
    const live = this.held ? "held" : this.current ? "present" : "motion";
    const showing = this.replaying ? "past" : live;
    Object.assign(byId("game").dataset, { seq: this.seq, showing });
    for (const listener of this.#changeListeners) listener();
  }

  /** @param {Frame<View>} frame */
  async #catchUp({ seq, steps }) {
    const { connection, log } = this.#page;
    if (seq < this.#latestSeq) log.rewind(seq);
    this.#latestSeq = seq;
    log.add(steps);
    if (this.#busy) return;
    this.#busy = true;
    try {
      while (connection.frame && this.live?.seq !== connection.frame.seq) {
        await this.#advance(connection.frame);
      }
    } finally {
      this.#busy = false;
    }
    this.changed();
  }

  /** @param {Frame<View>} frame the latest */
  async #advance(frame) {
    const shown = this.live?.seq ?? 0;
    const behind = frame.seq - shown;
    const watchable = behind > 0 && behind <= this.#stage.longestQueue && !document.hidden;
    let step = watchable && this.live ? this.#page.log.known(shown + 1) : undefined;
    if (watchable && !step && behind <= SHORT_GAP && frame.status === "playing") {
      step = await this.#fetchStep(shown + 1).catch(() => undefined);
    }
    if (!step) return this.#skipTo(frame);
    await this.#playLive(step, behind - 1);
    if (this.#stage.holdsAt?.(step)) await this.#hold(step);
  }

  /**
   * A tab that was hidden skips the moves, but not a step that is to be held.
   * @param {Frame<View>} frame
   */
  async #skipTo({ view, seq: latest }) {
    const { holdsAt } = this.#stage;
    for (let seq = latest; holdsAt && this.live && seq > this.live.seq; seq -= 1) {
      const step = this.#page.log.known(seq);
      if (!step || !holdsAt(step)) continue;
      this.#showLive(step);
      return this.#hold(step);
    }
    this.#showLive({ view, seq: latest });
  }

  /**
   * @param {Step<View>} step
   * @returns {Promise<void>}
   */
  #hold(step) {
    return new Promise((resolve) => {
      [this.held, this.#endHold] = [step, resolve];
      this.changed();
    });
  }

  /** @param {number} seq */
  async #fetchStep(seq) {
    if (!this.live) this.#showLive({ view: await this.#page.log.view(0), seq: 0 });
    return this.#page.log.step(seq);
  }

  /** @param {{view: View, seq: number}} state */
  #showLive(state) {
    this.live = state;
    if (!this.replaying) this.#show(state);
  }

  /**
   * @param {Step<View>} step
   * @param {number} behind
   */
  async #playLive(step, behind) {
    const before = this.live?.view;
    this.live = step;
    if (this.replaying) return;
    if (before) for (const listener of this.#stepListeners) listener(step, before);
    await this.#animate(step, () => this.#stage.animate(step, behind));
    await sleep(this.#stage.restAfter(step, behind));
  }

  /**
   * @param {Step<View>} step
   * @param {() => unknown} animate
   */
  async #animate(step, animate) {
    const motion = (this.#motion = Symbol());
    await animate();
    if (this.#motion === motion) this.#arrive(step);
  }

  /** @param {{view: View, seq: number}} state */
  #show(state) {
    this.#stage.show(state.view);
    this.#arrive(state);
  }

  /** @param {{view: View, seq: number}} state */
  #arrive({ view, seq }) {
    [this.view, this.seq, this.#motion] = [view, seq, null];
    this.changed();
  }
}
