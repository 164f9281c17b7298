/** Keeps the editor's text in the browser for as long as the server does not have it. */

/** @import { Source } from "./types.js" */

export class Backup {
  #prefix;
  #key;

  /** @param {string} name of the author and the page. Each tab has an entry of its own under it. */
  constructor(name) {
    this.#prefix = `playground.unsaved.v1.${name}.`;
    this.#key = `${this.#prefix}${Date.now()}`;
  }

  /**
   * @param {Source | null} source null once it is saved
   * @param {number} revision of the draft that it continues
   */
  set(source, revision) {
    try {
      if (source) localStorage.setItem(this.#key, JSON.stringify({ source, revision }));
      else localStorage.removeItem(this.#key);
    } catch {
      // Storage is blocked or full. The page still warns before it is left.
    }
  }

  /**
   * What other tabs have left, the oldest first.
   * @returns {{source: Source, revision: number, forget(): void}[]}
   */
  left() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix) && key !== this.#key);
      return keys.sort().map((key) => ({
        ...JSON.parse(localStorage.getItem(key) ?? ""),
        forget: () => localStorage.removeItem(key),
      }));
    } catch {
      return [];
    }
  }
}
