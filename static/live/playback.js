/** @import { Frame, Step } from "./protocol.js" */
/** @import { StepLog } from "./step-log.js" */

/**
 * @template View, Legal
 * @typedef {object} Stage
 * @property {(view: View, seq: number) => void} show draws a state at once
 * @property {(step: Step<View>, behind: number) => Promise<void>} animate
 *   plays one step, with `behind` more waiting
 * @property {(frame: Frame<View, Legal>) => void} settle
 *   says that the stage shows this, the latest frame; it may come again for the same `seq`
 */

// A page that missed this few steps, such as a game's opening, fetches and plays them.
const SHORT_GAP = 4;

/**
 * Turns frames into one animation after another, and skips ahead when it falls too far behind.
 * @template [View=any]
 * @template [Legal=any]
 */
export class Playback {
  /** True from a frame's arrival until the stage has caught up with it. */
  busy = false;

  #log;
  #stage;
  #longestQueue;
  /** @type {Frame<View, Legal> | null} */
  #latest = null;
  #shown = -1;

  /**
   * @param {StepLog<View>} log
   * @param {Stage<View, Legal>} stage
   * @param {number} [longestQueue] in steps
   */
  constructor(log, stage, longestQueue = 24) {
    this.#log = log;
    this.#stage = stage;
    this.#longestQueue = longestQueue;
  }

  /** @param {Frame<View, Legal>} frame */
  async push(frame) {
    if (this.#latest && frame.seq < this.#latest.seq) this.#log.rewind(frame.seq);
    this.#latest = frame;
    this.#log.add(frame.steps);
    if (this.busy) return;
    this.busy = true;
    try {
      while (this.#shown !== this.#latest.seq) await this.#advance(this.#latest);
    } finally {
      this.busy = false;
    }
    this.#stage.settle(this.#latest);
  }

  /** @param {Frame<View, Legal>} frame */
  async #advance(frame) {
    const behind = frame.seq - Math.max(this.#shown, 0);
    const watchable = behind > 0 && behind <= this.#longestQueue && !document.hidden;
    let step = watchable ? this.#log.known(this.#shown + 1) : undefined;
    if (watchable && !step && behind <= SHORT_GAP && frame.status === "playing") {
      step = await this.#fetchNext().catch(() => undefined);
    }
    if (step) {
      this.#shown = step.seq;
      await this.#stage.animate(step, behind - 1);
    } else {
      this.#shown = frame.seq;
      this.#stage.show(frame.view, frame.seq);
    }
  }

  async #fetchNext() {
    if (this.#shown < 0) {
      this.#stage.show(await this.#log.view(0), 0);
      this.#shown = 0;
    }
    return this.#log.step(this.#shown + 1);
  }
}
