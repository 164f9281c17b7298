/** A match that is being entered. The browser keeps it, and the server says how it stands. */

import { postForJson } from "../common/fetch-json.js";
import { Preferences } from "../common/preferences.js";

/** @import { GameResult, Legal, View } from "../play/backgammon/types.js" */

/**
 * @typedef {object} Line one turn, as the server understood it
 * @property {number} seat
 * @property {string} text
 * @property {number[] | null} dice
 * @property {string} action empty for a roll that is not played yet
 * @property {boolean} stood whether it is an illegal play
 * @property {GameResult | null} result
 * @property {number[] | null} score
 *
 * @typedef {{view: View, legal: Legal, lines: Line[], used: number, fault: string | null}} Standing
 */

export const TERMS = { first: "", second: "", points: "7", date: "", jacoby: false, beavers: false };

const split = (/** @type {string} */ text) => text.split("\n").filter(Boolean);
const hasRoll = (/** @type {string} */ line) => /^\d \d\d/.test(line);

const NAME = "typed-match";
const readStored = () => new Preferences(NAME, { ...TERMS, lines: "", later: "" });

/** Each line is a seat, a space, and a turn as text. Lines that were undone wait in `later`. */
export class Draft {
  #stored = readStored();

  /**
   * Take over what other tabs enter. An old tab would otherwise write its draft over theirs.
   * @param {() => void} changed
   */
  followOtherTabs(changed) {
    addEventListener("storage", ({ key }) => {
      if (!key?.includes(NAME)) return;
      this.#stored = readStored();
      changed();
    });
  }

  get terms() {
    return this.#stored.values;
  }

  get lines() {
    return split(this.#stored.values.lines);
  }

  get later() {
    return split(this.#stored.values.later);
  }

  /**
   * @param {keyof typeof TERMS} name
   * @param {string | boolean} value
   */
  setTerm(name, value) {
    this.#stored.set(name, value);
  }

  /**
   * Keep this many lines, or as many of them as are legal.
   * @param {number} count
   */
  async goTo(count) {
    const all = [...this.lines, ...this.later];
    const standing = await this.#check(all.slice(0, Math.max(count, 0)));
    this.#keep(standing, all.slice(standing.used));
    return standing;
  }

  /**
   * A new turn takes the place of an undone one of its kind. A refused one changes nothing.
   * @param {number} seat
   * @param {string} text
   */
  async enter(seat, text) {
    const { lines, later } = this;
    const standing = await this.#check([...lines, `${seat} ${text}`]);
    if (standing.fault) return standing;
    const added = standing.lines[lines.length];
    const replaces = added && later.length && hasRoll(later[0]) === Boolean(added.dice);
    this.#keep(standing, later.slice(replaces ? 1 : 0));
    return standing;
  }

  /** The names and rules stay for the next match. */
  clear() {
    this.#store([], []);
    return this.goTo(0);
  }

  async file() {
    const { text } = await postForJson("/coach/enter/mat", this.#fields(this.lines));
    const { first, second, date } = this.terms;
    const name = ["backgammon", date, first, second].filter(Boolean).join("-");
    return new File([text], `${name}.mat`, { type: "text/plain" });
  }

  /**
   * @param {string[]} lines
   * @returns {Promise<Standing>}
   */
  #check(lines) {
    return postForJson("/coach/enter/check", this.#fields(lines));
  }

  /** @param {string[]} lines */
  #fields(lines) {
    const { first, second, points, date, jacoby, beavers } = this.terms;
    const rules = { length: points, jacoby: String(jacoby), beavers: String(beavers) };
    return new URLSearchParams({ first, second, date, ...rules, lines: lines.join("\n") });
  }

  /**
   * @param {Standing} standing
   * @param {string[]} later
   */
  #keep({ lines }, later) {
    this.#store(
      lines.map(({ seat, text }) => `${seat} ${text}`),
      later,
    );
  }

  /**
   * @param {string[]} lines
   * @param {string[]} later
   */
  #store(lines, later) {
    this.#stored.set("lines", lines.join("\n"));
    this.#stored.set("later", later.join("\n"));
  }
}
