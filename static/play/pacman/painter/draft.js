/** A maze in the making, with the versions that Undo and Redo reach. The browser keeps it. */

import { Preferences } from "../../../common/preferences.js";

/** @typedef {{text: string, rows: string[] | null}} Version `rows` if it is known to be a drawing */

const MOST_UNDOS = 500;
/** What outlasts a reload is less, since a browser gives a site little room. */
const [KEPT_UNDOS, LONGEST_KEPT] = [30, 4000];
const SEPARATOR = "\f";

export class Draft {
  #stored;
  #game;
  /** @type {Version[]} */
  #versions = [];
  #at = -1;

  /** @param {string} game whose maze is changed, or "" */
  constructor(game) {
    // Changes to a game's maze are kept apart, so that they do not replace one's own drawing.
    this.#stored = new Preferences(game ? "pacman-edit" : "pacman-maze", { game: "", text: "", earlier: "" });
    this.#game = game;
    const { values } = this.#stored;
    if (values.game !== game || !values.text) return;
    const earlier = values.earlier ? values.earlier.split(SEPARATOR) : [];
    this.#versions = [...earlier, values.text].map((text) => ({ text, rows: null }));
    this.#at = earlier.length;
  }

  /** @returns {Version | undefined} */
  get current() {
    return this.#versions[this.#at];
  }

  /** Whether it is more than the maze that it began as. */
  get isChanged() {
    return this.#versions.length > 1 || this.#stored.values.text === this.current?.text;
  }

  /**
   * Begin with a maze that is not worth keeping yet.
   * @param {string} text
   */
  begin(text) {
    [this.#versions, this.#at] = [[{ text, rows: null }], 0];
  }

  /**
   * @param {Version} version
   * @param {boolean} [continues] whether it is part of the last change, as typed letters are
   */
  change(version, continues = false) {
    if (version.text === this.current?.text) return;
    const earlier = this.#versions.slice(0, continues ? this.#at : this.#at + 1);
    this.#versions = [...earlier.slice(-MOST_UNDOS), version];
    this.#at = this.#versions.length - 1;
    this.#keep();
  }

  /** @param {number} by -1 for Undo and 1 for Redo */
  canGo(by) {
    return Boolean(this.#versions[this.#at + by]);
  }

  /** @param {number} by */
  go(by) {
    if (!this.canGo(by)) return;
    this.#at += by;
    this.#keep();
  }

  forget() {
    this.#stored.set("text", "");
  }

  #keep() {
    const earlier = this.#versions.slice(0, this.#at).map(({ text }) => text);
    const kept = earlier.filter((text) => text.length <= LONGEST_KEPT).slice(-KEPT_UNDOS);
    this.#stored.set("game", this.#game);
    this.#stored.set("text", this.#versions[this.#at].text || "\n");
    this.#stored.set("earlier", kept.join(SEPARATOR));
  }
}
