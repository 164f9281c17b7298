/** The replay of any game, with its controls and its keys. The page has #replay and #back. */

import { byId, fill, html, iconButton, setText } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { sleep } from "../common/motion.js";

/** @import { Page } from "./page.js" */
/** @import { Step } from "./protocol.js" */

/**
 * What a replay needs of a game.
 * @template View
 * @typedef {object} ReplayStage
 * @property {(view: View, seq: number) => void} show draws the state after `seq` steps at once
 * @property {(step: Step<View>, speed: number) => unknown} animate plays the next step, and may
 *   return a promise
 * @property {() => void} close goes back to the present
 * @property {(view: View) => number} interval milliseconds for which a state shows while playing
 * @property {(step: Step<View>) => boolean} [stopsAt] false for steps not worth a click
 * @property {number} [leap] how many steps an arrow key skips while playing, instead of pausing
 * @property {string} [unit] what a step is called
 */

const SPEEDS = [0.25, 1, 2, 4];
const STEPS_FETCHED_AHEAD = 90;
// Timers are late by less, and that is made up for. A longer wait, for the server, is not.
const LONGEST_LAG_MILLISECONDS = 50;

/** @template [View=any] */
export class Replay {
  /** Whether the board shows the past. */
  isOpen = false;
  /** The number of steps behind the state on show. */
  seq = 0;
  playing = false;

  #connection;
  #log;
  #stage;
  /** Counts requests, so that a slow one gives way to a later one. */
  #request = 0;
  /** A step that is asked for during a jump starts from where the jump lands. */
  #jumped = Promise.resolve();
  /** While playing, when the state on show came and when it is due to go. */
  #shown = { from: 0, until: 0 };
  #element = byId("replay");
  #slider = html("input", { type: "range", min: 0 });
  #play = iconButton("play", gettext("Play the replay"), () => this.play(), "primary");
  #pause = iconButton("pause", gettext("Pause the replay"), () => this.#stop(), "primary");
  #speed = html(
    "select",
    { "aria-label": gettext("Speed of the replay") },
    ...SPEEDS.map((value) =>
      html("option", { value, selected: value === 1 }, `${formatNumber(value, value < 1 ? 2 : 0)}×`),
    ),
  );

  /**
   * @param {Page} page
   * @param {ReplayStage<View>} stage
   */
  constructor({ connection, log }, stage) {
    this.#connection = connection;
    this.#log = log;
    this.#stage = stage;
    this.#pause.hidden = true;
    this.#slider.setAttribute("aria-label", stage.unit ?? gettext("Step"));
    this.#slider.addEventListener("input", () => this.#seek(this.#slider.valueAsNumber));
    this.#element.classList.add("replay-controls");
    fill(
      this.#element,
      iconButton("first", gettext("To the start"), () => this.goTo(0)),
      iconButton("previous", gettext("Previous step"), () => this.#previous()),
      this.#play,
      this.#pause,
      iconButton("next", gettext("Next step"), () => this.#next()),
      iconButton("last", gettext("To the end"), () => this.goTo(this.#length)),
      this.#slider,
      this.#speed,
    );
    byId("back").addEventListener("click", () => this.close());
    connection.on("frame", () => this.#drawControls());
  }

  /** While playing, how much of its time the state on show has had, from 0 to 1. */
  get progress() {
    const { from, until } = this.#shown;
    return this.playing ? Math.min((performance.now() - from) / (until - from), 1) : 0;
  }

  /** @param {number} seq */
  goTo(seq) {
    return this.#attempt((request) => this.#jump(seq, request));
  }

  /** @param {number} [from] without it, from the state on show, or at the end from the start */
  play(from = this.seq < this.#length ? this.seq : 0) {
    return this.#attempt(async (request) => {
      this.#setPlaying(true);
      this.#shown = { from: 0, until: 0 };
      if (from !== this.seq || !this.isOpen) {
        await this.#jump(from, request);
        await this.#rest(request);
      }
      while (request === this.#request && this.seq < this.#length) {
        this.#log.step(Math.min(this.seq + STEPS_FETCHED_AHEAD, this.#length)).catch(() => {});
        await this.#forward(request);
        await this.#rest(request);
      }
    });
  }

  close() {
    this.#stop();
    this.isOpen = false;
    this.#drawControls();
    this.#stage.close();
  }

  /**
   * @param {string} key
   * @returns {boolean} whether the replay used it
   */
  press(key) {
    if (this.#element.hidden) return false;
    const leap = this.playing && this.#stage.leap;
    const command = {
      ArrowLeft: () => (leap ? this.#seek(this.seq - leap) : this.#previous()),
      ArrowRight: () => (leap ? this.#seek(this.seq + leap) : this.#next()),
      Home: () => this.goTo(0),
      End: () => this.goTo(this.#length),
      " ": () => (this.playing ? this.#stop() : this.play()),
      Escape: () => this.close(),
    }[key];
    command?.();
    return Boolean(command);
  }

  get #length() {
    return this.#connection.frame?.seq ?? 0;
  }

  /** @param {number} seq from which it goes on, if it is playing */
  #seek(seq) {
    const within = Math.max(0, Math.min(seq, this.#length));
    return this.playing ? this.play(within) : this.goTo(within);
  }

  async #next() {
    await this.#jumped;
    return this.#attempt((request) => this.#forward(request));
  }

  async #previous() {
    await this.#jumped;
    return this.#attempt(async (request) => {
      let seq = Math.max(this.seq - 1, 0);
      while (seq > 0 && !this.#stopsAt(await this.#log.step(seq))) seq -= 1;
      await this.#jump(seq, request);
    });
  }

  #stop() {
    this.#request += 1;
    this.#setPlaying(false);
  }

  /** @param {(request: number) => Promise<void>} task */
  async #attempt(task) {
    this.#stop();
    const request = this.#request;
    // Without the server the replay stays where it is; the page's notice says why.
    await task(request).catch((error) => console.warn(error));
    if (request === this.#request) this.#setPlaying(false);
  }

  /**
   * @param {number} seq
   * @param {number} request
   */
  #jump(seq, request) {
    const jump = async () => {
      // One request at a time, so that dragging the slider does not flood the server.
      if (!this.#log.knownView(seq)) await this.#jumped;
      const view = request === this.#request && (await this.#log.view(seq));
      if (request !== this.#request) return;
      this.#moveTo(seq);
      this.#stage.show(view, seq);
    };
    const jumping = jump();
    this.#jumped = jumping.catch(() => {});
    return jumping;
  }

  /** @param {number} request */
  async #forward(request) {
    while (this.seq < this.#length) {
      const step = await this.#log.step(this.seq + 1);
      if (request !== this.#request) return;
      this.#moveTo(step.seq);
      await this.#stage.animate(step, Number(this.#speed.value));
      if (this.#stopsAt(step)) return;
    }
  }

  /** @param {number} request */
  async #rest(request) {
    if (request !== this.#request) return;
    const [now, view] = [performance.now(), this.#log.knownView(this.seq)];
    const { until } = this.#shown;
    const from = now - until < LONGEST_LAG_MILLISECONDS ? Math.min(until, now) : now;
    this.#shown = { from, until: from + this.#stage.interval(view) / Number(this.#speed.value) };
    await sleep(this.#shown.until - now);
  }

  /** @param {Step<View>} step */
  #stopsAt(step) {
    return this.#stage.stopsAt?.(step) ?? true;
  }

  /** @param {number} seq */
  #moveTo(seq) {
    [this.isOpen, this.seq] = [true, seq];
    this.#drawControls();
  }

  #drawControls() {
    const finished = this.#connection.frame?.status === "finished";
    if (!this.isOpen) this.seq = this.#length;
    Object.assign(this.#slider, { max: this.#length, value: this.seq });
    this.#element.hidden = !this.isOpen && !finished;
    const link = document.querySelector("a[data-follows-replay]");
    if (link instanceof HTMLAnchorElement) link.search = this.isOpen ? `?step=${this.seq}` : "";
    byId("back").hidden = !this.isOpen;
    setText(byId("back"), finished ? gettext("Show the result") : gettext("Back to the game"));
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    const [shown, hidden] = playing ? [this.#pause, this.#play] : [this.#play, this.#pause];
    const focused = document.activeElement === hidden;
    this.playing = playing;
    shown.hidden = false;
    hidden.hidden = true;
    if (focused) shown.focus();
  }
}
