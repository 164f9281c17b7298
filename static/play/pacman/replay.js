/** Plays a finished game again, from views that the server makes out of its seed and inputs. */

import { fill, html, iconButton } from "../../common/dom.js";
import { fetchJson } from "../../common/fetch-json.js";
import { gettext } from "../../common/i18n.js";

/** @import { View } from "./types.js" */

const PAGE_TICKS = 250;
const KEPT_PAGES = 8;
const TICKS_A_SECOND = 25;
const ENDING_SECONDS = 1.6;
const RETRY_MILLISECONDS = 2000;

export class Replay {
  /** The moment on show, in ticks. */
  now = 0;
  /** How long the death or the cleared maze at `now` has been on show. */
  endingSeconds = Infinity;
  playing = false;

  #url;
  #length;
  /** @type {Map<number, View[]>} */
  #pages = new Map();
  #loading = false;
  #slider = html("input", { type: "range", min: 0, "aria-label": gettext("Tick") });
  #play = iconButton("play", gettext("Play the replay"), () => this.toggle(), "primary");
  #pause = iconButton("pause", gettext("Pause the replay"), () => this.toggle(), "primary");
  #speed = html(
    "select",
    { "aria-label": gettext("Pace") },
    ...[0.25, 1, 2, 4].map((value) =>
      html("option", { value, selected: value === 1 }, `${value}×`),
    ),
  );

  /**
   * @param {HTMLElement} element takes the controls
   * @param {string} url
   * @param {number} length in ticks
   */
  constructor(element, url, length) {
    this.#url = url;
    this.#length = length;
    this.#slider.max = String(length);
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    element.classList.add("replay-controls");
    fill(element, this.#play, this.#pause, this.#slider, this.#speed);
    this.toggle();
  }

  toggle() {
    const focused = [this.#play, this.#pause].includes(/** @type {any} */ (document.activeElement));
    this.playing = !this.playing;
    if (this.playing && this.now >= this.#length) this.goTo(0);
    this.#play.hidden = this.playing;
    this.#pause.hidden = !this.playing;
    if (focused) (this.playing ? this.#pause : this.#play).focus();
  }

  /** @param {number} tick */
  goTo(tick) {
    this.now = Math.max(0, Math.min(Math.round(tick), this.#length));
    this.endingSeconds = Infinity;
  }

  /**
   * @param {number} tick
   * @returns {View | undefined} nothing until it has loaded
   */
  viewAt(tick) {
    return this.#pages.get(Math.floor(tick / PAGE_TICKS))?.[tick % PAGE_TICKS];
  }

  /** @param {number} seconds since the last drawing */
  advance(seconds) {
    this.#loadAhead();
    this.#slider.value = String(this.now);
    this.endingSeconds += seconds;
    if (!this.playing || this.isEnding) return;
    if (this.now >= this.#length) {
      this.toggle();
      return;
    }
    const goal = Math.min(
      this.#length,
      this.now + seconds * TICKS_A_SECOND * Number(this.#speed.value),
    );
    for (let tick = Math.floor(this.now) + 1; tick <= Math.ceil(goal); tick += 1) {
      const view = this.viewAt(tick);
      if (!view) return;
      if (tick <= goal && (view.ending || view.events.includes("died"))) {
        [this.now, this.endingSeconds] = [tick, 0];
        return;
      }
    }
    this.now = goal;
  }

  get isEnding() {
    return this.endingSeconds < ENDING_SECONDS;
  }

  /** One request at a time, so that dragging the slider does not flood the server. */
  async #loadAhead() {
    const current = Math.floor(this.now / PAGE_TICKS);
    const page = [current, current + 1].find(
      (n) => n * PAGE_TICKS <= this.#length && !this.#pages.has(n),
    );
    if (page === undefined || this.#loading) return;
    this.#loading = true;
    try {
      const query = `start=${page * PAGE_TICKS}&count=${PAGE_TICKS - 1}`;
      this.#pages.set(page, (await fetchJson(`${this.#url}?${query}`)).views);
      if (this.#pages.size > KEPT_PAGES) this.#pages.delete([...this.#pages.keys()][0]);
      this.#loading = false;
    } catch {
      setTimeout(() => (this.#loading = false), RETRY_MILLISECONDS);
    }
  }
}
