/** The slow replay of a moment. It needs no server. */

import { fill, html, iconButton } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { isDirection, slide } from "../slide.js";

/** @import { Moment, Shown } from "./types.js" */

const MOVE_MILLISECONDS = 750;

/**
 * @param {Shown} before
 * @param {string} action
 * @param {string} spawn such as 2@5
 * @returns {Shown}
 */
function after(before, action, spawn) {
  const slid = isDirection(action) && slide(before.cells, action);
  if (!slid) throw new Error(`The moment cannot slide ${action}`);
  const { cells, paths } = slid;
  const merging = paths.filter(([from, to]) => cells[to] !== before.cells[from]);
  const score = merging.reduce((sum, [from]) => sum + before.cells[from], before.score);
  const [tile, cell] = spawn.split("@").map(Number);
  cells[cell] = tile;
  return { cells, score, moves: before.moves + 1, last: { action }, over: false };
}

/** @param {Moment} moment */
function positionsOf({ kind, move, cells, score, steps }) {
  const words = steps.split(" ");
  /** @type {Shown[]} */
  const positions = [{ cells, score, moves: move - words.length / 2, over: false }];
  for (let at = 0; at < words.length; at += 2) {
    positions.push(after(positions[at / 2], words[at], words[at + 1]));
  }
  positions[positions.length - 1].over = kind === "end";
  return positions;
}

export class Clip {
  /** @type {Moment | null} */
  moment = null;
  /** @type {Shown[]} */
  #positions = [];
  #at = 0;
  #timer = 0;
  #changed;
  #slider = html("input", { type: "range", min: 0, "aria-label": gettext("Move") });
  #play = iconButton("play", gettext("Play"), () => this.#run());
  #pause = iconButton("pause", gettext("Pause"), () => this.#stopAt(this.#at));

  /**
   * @param {HTMLElement} element for its controls
   * @param {() => void} changed
   */
  constructor(element, changed) {
    this.#changed = changed;
    this.#slider.addEventListener("input", () => this.#stopAt(this.#slider.valueAsNumber));
    this.#slider.addEventListener("pointerup", () => this.#slider.blur());
    fill(
      element,
      iconButton("previous", gettext("Previous step"), () => this.#stopAt(this.#at - 1)),
      this.#play,
      this.#pause,
      iconButton("next", gettext("Next step"), () => this.#stopAt(this.#at + 1)),
      this.#slider,
    );
  }

  get view() {
    return this.#positions[this.#at];
  }

  /** The move that follows the position on show. */
  get coming() {
    return this.#positions[this.#at + 1]?.last?.action;
  }

  /** @param {Moment} moment */
  open(moment) {
    [this.moment, this.#positions] = [moment, positionsOf(moment)];
    this.#slider.max = String(this.#positions.length - 1);
    this.#goTo(0, true);
  }

  close() {
    clearTimeout(this.#timer);
    this.moment = null;
    this.#changed();
  }

  /** @param {string} key */
  press(key) {
    if (key === "ArrowLeft") this.#stopAt(this.#at - 1);
    else if (key === "ArrowRight") this.#stopAt(this.#at + 1);
    else if (key === " ") (this.#play.hidden ? this.#pause : this.#play).click();
    else return false;
    return true;
  }

  #run() {
    this.#goTo(this.coming ? this.#at + 1 : 0, true);
  }

  /** @param {number} at */
  #stopAt(at) {
    this.#goTo(Math.min(Math.max(at, 0), this.#positions.length - 1), false);
  }

  /**
   * @param {number} at
   * @param {boolean} goesOn
   */
  #goTo(at, goesOn) {
    clearTimeout(this.#timer);
    this.#slider.valueAsNumber = this.#at = at;
    const runs = goesOn && Boolean(this.coming);
    if (runs) this.#timer = setTimeout(() => this.#run(), MOVE_MILLISECONDS);
    const hadFocus = [this.#play, this.#pause].some((each) => each === document.activeElement);
    [this.#play.hidden, this.#pause.hidden] = [runs, !runs];
    if (hadFocus) (runs ? this.#pause : this.#play).focus();
    this.#changed();
  }
}
