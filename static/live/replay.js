/** Stepping through a game's past, with its controls. */

import { fill, html, iconButton } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { pause } from "../common/motion.js";

/** @import { Step } from "./protocol.js" */
/** @import { StepLog } from "./step-log.js" */

/**
 * @template View
 * @typedef {object} ReplayStage
 * @property {(view: View, seq: number) => void} show draws the state after `seq` steps at once
 * @property {(step: Step<View>) => Promise<void>} animate plays the step after the one on show
 * @property {(step: Step<View>) => boolean} [stopsAt] false for steps not worth a click
 * @property {number} [interval] milliseconds between steps while playing
 */

/** @template [View=any] */
export class Replay {
  /** The number of steps behind the state on show. */
  seq = 0;

  #log;
  #stage;
  #length = 0;
  #playing = false;
  /** Counts requests, so that a slow one gives way to a later one. */
  #request = 0;
  /** A step that is asked for during a jump starts from where the jump lands. */
  #landed = Promise.resolve();
  #slider = html("input", { type: "range", min: 0, "aria-label": gettext("Step") });
  #play = iconButton("play", gettext("Play the replay"), () => this.#run(), "primary");
  #pause = iconButton("pause", gettext("Pause the replay"), () => this.stop(), "primary");

  /**
   * @param {HTMLElement} element takes the controls
   * @param {StepLog<View>} log
   * @param {ReplayStage<View>} stage
   */
  constructor(element, log, stage) {
    this.#log = log;
    this.#stage = stage;
    this.#pause.hidden = true;
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    element.classList.add("replay-controls");
    fill(
      element,
      iconButton("first", gettext("To the start"), () => this.goTo(0)),
      iconButton("previous", gettext("Previous step"), () => this.previous()),
      this.#play,
      this.#pause,
      iconButton("next", gettext("Next step"), () => this.next()),
      iconButton("last", gettext("To the end"), () => this.goTo(this.#length)),
      this.#slider,
    );
  }

  /** @param {number} steps how many the game has by now */
  setLength(steps) {
    this.#length = steps;
    this.#slider.max = String(steps);
    this.#slider.value = String(this.seq);
  }

  /** @param {number} seq */
  goTo(seq) {
    return (this.#landed = this.#attempt((request) => this.#jump(seq, request)));
  }

  async next() {
    await this.#landed;
    return this.#attempt((request) => this.#forward(request));
  }

  async previous() {
    await this.#landed;
    return this.#attempt(async (request) => {
      let seq = Math.max(this.seq - 1, 0);
      while (seq > 0 && !this.#stopsAt(await this.#log.step(seq))) seq -= 1;
      await this.#jump(seq, request);
    });
  }

  stop() {
    this.#request += 1;
    this.#setPlaying(false);
  }

  /**
   * Handle the arrow keys, Home, End and the space bar.
   * @param {string} key
   * @returns {boolean} whether the key was one of them
   */
  press(key) {
    const command = {
      ArrowLeft: () => this.previous(),
      ArrowRight: () => this.next(),
      Home: () => this.goTo(0),
      End: () => this.goTo(this.#length),
      " ": () => (this.#playing ? this.stop() : this.#run()),
    }[key];
    command?.();
    return Boolean(command);
  }

  #run() {
    return this.#attempt(async (request) => {
      this.#setPlaying(true);
      if (this.seq >= this.#length) await this.#jump(0, request);
      while (request === this.#request && this.seq < this.#length) {
        await this.#forward(request);
        await pause(this.#stage.interval ?? 500);
      }
    });
  }

  /** @param {(request: number) => Promise<void>} task */
  async #attempt(task) {
    this.stop();
    const request = this.#request;
    // Without the server the replay stays where it is; the page's notice says why.
    await task(request).catch((error) => console.warn(error));
    if (request === this.#request) this.#setPlaying(false);
  }

  /**
   * @param {number} seq
   * @param {number} request
   */
  async #jump(seq, request) {
    const view = await this.#log.view(seq);
    if (request !== this.#request) return;
    this.#moveTo(seq);
    this.#stage.show(view, seq);
  }

  /** @param {number} request */
  async #forward(request) {
    while (this.seq < this.#length) {
      const step = await this.#log.step(this.seq + 1);
      if (request !== this.#request) return;
      this.#moveTo(step.seq);
      await this.#stage.animate(step);
      if (this.#stopsAt(step)) return;
    }
  }

  /** @param {Step<View>} step */
  #stopsAt(step) {
    return this.#stage.stopsAt?.(step) ?? true;
  }

  /** @param {number} seq */
  #moveTo(seq) {
    this.seq = seq;
    this.#slider.value = String(seq);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    const [shown, hidden] = playing ? [this.#pause, this.#play] : [this.#play, this.#pause];
    const focused = document.activeElement === hidden;
    this.#playing = playing;
    shown.hidden = false;
    hidden.hidden = true;
    if (focused) shown.focus();
  }
}
