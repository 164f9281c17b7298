/** The game that a bot is playing: its board, and what the bot has used and got wrong. */

import { fill, html, setText } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { duration, verdict } from "./results.js";

/** @import { Tile, BoardDescriptor } from "../live/board.js" */
/** @import { End, Reply, Start, Tally, Turn } from "./types.js" */

export class Monitor {
  /** @type {Tile | null} */
  #tile = null;
  /** @type {Start | null} */
  #start = null;
  /** @type {Tally | null} */
  #tally = null;
  #score = "";
  #board = html("div", { class: "bot-board" });
  #figures = html("dl", { class: "bot-figures" });
  #element;
  #game;

  /**
   * @param {HTMLElement} element hidden until there is a game
   * @param {BoardDescriptor} game
   */
  constructor(element, game) {
    this.#element = element;
    this.#game = game;
    element.style.setProperty("--shape", String(game.shape));
    const names = [
      ...[gettext("Score"), gettext("Moves"), gettext("Time used"), gettext("Time left")],
      ...[gettext("Slowest"), gettext("Invalid"), gettext("Timeouts"), gettext("Crashes")],
    ];
    const pairs = names.map((name) => html("div", {}, html("dt", {}, name), html("dd", {}, "–")));
    fill(this.#figures, ...pairs);
    fill(element, this.#board, this.#figures);
  }

  /** @param {Start} start */
  start(start) {
    const room = html("div");
    this.#start = start;
    this.#element.hidden = false;
    fill(this.#board, room);
    this.#tile = this.#game.mountTile(room, { ...start, large: true });
  }

  /** @param {Turn} turn */
  turn({ view, scores, tally }) {
    if (!scores || !tally) return;
    const sides = this.#start?.seat ? [...scores].reverse() : scores;
    this.#show(view, sides.map((score) => formatNumber(score)).join(" : "), tally);
  }

  /**
   * Counts a failure at once, since a run may stop before the server's count arrives.
   * @param {Reply} reply
   */
  fail({ failure, seconds = 0 }) {
    if (!this.#tally) return;
    const tally = { ...this.#tally };
    tally[failure === "timeout" ? "timeouts" : "crashes"] += 1;
    tally.seconds += seconds;
    tally.slowest = Math.max(tally.slowest, seconds);
    this.#count(tally);
  }

  /** @param {End} end */
  end({ view, result }) {
    if (result) this.#show(view, verdict(result), result.tally);
  }

  /**
   * @param {unknown} view
   * @param {string} score
   * @param {Tally} tally
   */
  #show(view, score, tally) {
    this.#tile?.show(view);
    this.#score = score;
    this.#count(tally);
  }

  /** @param {Tally} tally */
  #count(tally) {
    const { moves, seconds, slowest, invalid, timeouts, crashes } = (this.#tally = tally);
    const times = [seconds, Math.max(0, (this.#start?.bank ?? 0) - seconds), slowest].map(duration);
    const counts = [invalid, timeouts, crashes].map((count) => formatNumber(count));
    const texts = [this.#score, formatNumber(moves), ...times, ...counts];
    this.#figures.querySelectorAll("dd").forEach((cell, at) => setText(cell, texts[at]));
  }
}
