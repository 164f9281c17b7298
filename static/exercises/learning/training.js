/** The buttons of an ending, and the loop that asks the driver for one slice of learning after another. */

import { button, html, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";

/** @import { EndingOptions } from "../types.js" */

/** A slice takes a fraction of a second, but an old phone may be far slower. */
export const SLICE_SECONDS = 15;

/**
 * @typedef {object} View
 * @property {() => void} begin forgets the last run
 * @property {(frame: any) => Promise<void>} show takes as long as the frame should stay
 * @property {() => Promise<void>} [rest] after a pause; it must end once `isResting` is false
 */

export class Training {
  /** @type {"new" | "running" | "paused" | "over" | "closed"} */
  #state = "new";
  #isFresh = true;
  /** The driver answers one request at a time, so each run waits for the one before. */
  #run = Promise.resolve();
  #toggle = button("", () => (this.#state === "running" ? this.pause() : this.#start()), "primary");
  #again = button(gettext("Start again"), () => {
    this.#isFresh = true;
    this.#start();
  });
  element = html("div", { class: "row" }, this.#toggle, this.#again);
  #call;
  #view;
  #pauseLabel;

  /**
   * @param {EndingOptions["call"]} call
   * @param {View} view
   */
  constructor(call, view, pauseLabel = gettext("Pause")) {
    this.#call = call;
    this.#view = view;
    this.#pauseLabel = pauseLabel;
    this.#enter("new");
  }

  get isRunning() {
    return this.#state === "running" && !this.#isFresh;
  }

  get isResting() {
    return this.#state === "paused";
  }

  pause() {
    if (this.#state === "running") this.#enter("paused");
  }

  close() {
    this.#state = "closed";
  }

  #start() {
    this.#enter("running");
    this.#run = this.#run.then(() => this.#learn());
  }

  async #learn() {
    if (this.#state !== "running") return;
    while (this.#state === "running") {
      const seed = this.#isFresh && { seed: Math.floor(Math.random() * 2 ** 32) };
      if (seed) this.#view.begin();
      this.#isFresh = false;
      const frame = await this.#call({ call: "train", ...seed }, SLICE_SECONDS);
      if (frame) await this.#view.show(frame);
      if (!frame || (frame.is_over && !this.#isFresh)) this.#enter("over");
    }
    if (this.isResting) await this.#view.rest?.();
  }

  /** @param {"new" | "running" | "paused" | "over"} state */
  #enter(state) {
    if (this.#state === "closed") return;
    this.#state = this.element.dataset.state = state;
    if (state === "over") this.#isFresh = true;
    const labels = {
      new: gettext("Start learning"),
      running: this.#pauseLabel,
      paused: gettext("Go on learning"),
      over: gettext("Start again"),
    };
    setText(this.#toggle, labels[state]);
    this.#again.hidden = state === "new" || state === "over";
  }
}
