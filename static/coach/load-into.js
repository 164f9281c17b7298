/** Parts of a verdict that the server works out once the reader stays with it. */

import { fill, html } from "../common/dom.js";
import { messageOf } from "../common/fetch-json.js";

/** @import { Child } from "../common/dom.js" */

/** Whoever skims through a match should not set the server thinking at every step. */
const SKIMMING_MILLISECONDS = 200;

/**
 * Put a part into `holder` that fills itself, unless it has been replaced by then.
 * @param {HTMLElement} holder
 * @param {() => Promise<Child[]>} load
 */
export function loadInto(holder, load) {
  const part = html("div", { "aria-busy": "true" });
  fill(holder, part);
  setTimeout(async () => {
    if (!part.isConnected) return;
    fill(
      part,
      ...(await load().catch((error) => [html("p", { class: "muted" }, messageOf(error))])),
    );
    part.removeAttribute("aria-busy");
  }, SKIMMING_MILLISECONDS);
}

/** A closed part that asks only while it is open, and stays open from verdict to verdict. */
export class Drawer {
  room = html("div");
  element;
  /** @type {(() => Promise<Child[]>) | null} */
  #due = null;

  /**
   * @param {string} title
   * @param {string} variant
   */
  constructor(title, variant) {
    this.element = html("details", { class: variant }, html("summary", {}, title), this.room);
    this.element.addEventListener("toggle", () => {
      this.#load();
      if (this.element.open) this.element.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {() => Promise<Child[]>} load */
  offer(load) {
    this.#due = load;
    this.#load();
    return this.element;
  }

  #load() {
    if (!this.element.open || !this.#due) return;
    loadInto(this.room, this.#due);
    this.#due = null;
  }
}
