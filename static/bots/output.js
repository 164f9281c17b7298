/** What the bot prints, and what goes wrong. */

import { announce, button, html } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";

/** @import { BotError } from "./types.js" */

const KEPT_LINES = 500;
const SLOW_SECONDS = 3;

export class Output {
  #element;
  #scrolling = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  clear() {
    this.#element.replaceChildren();
  }

  /** @type {import("./sandbox.js").Print} */
  print = (lines, skipped) => {
    if (skipped)
      this.note(ngettext("%(count)s line left out", "%(count)s lines left out", skipped));
    for (const line of lines) this.#add(html("div", {}, line || " "));
  };

  /**
   * @param {string} text
   * @param {HTMLElement} [action] a button
   */
  note(text, action) {
    this.#add(html("div", { class: "bot-note" }, text, action && " ", action));
  }

  /** @param {string} text */
  warn(text) {
    this.#add(html("div", { class: "bot-error" }, text));
    announce(text);
  }

  /**
   * Reports a move that takes long, well before its time is up.
   * @param {number} limit in seconds
   * @returns {() => void} to be called once the bot has answered
   */
  warnIfSlow(limit) {
    const text = gettext(
      "No answer for %(seconds)s seconds. Is there an endless loop? The bot is stopped after %(limit)s.",
      { seconds: SLOW_SECONDS, limit: Math.round(limit) },
    );
    const timer = setTimeout(() => this.warn(text), 1000 * SLOW_SECONDS);
    return () => clearTimeout(timer);
  }

  /**
   * @param {BotError} error
   * @param {(line: number) => void} goTo
   */
  error({ message, line, trace }, goTo) {
    const where = line && gettext("Line %(line)s", { line });
    const link = line && where ? button(where, () => goTo(line), "small") : null;
    const calls = trace.length > 1 && html("div", { class: "muted" }, trace.join("\n"));
    this.#add(html("div", { class: "bot-error" }, calls, link, link && " ", message));
    announce(`${where || ""} ${message}`);
  }

  /** @param {HTMLElement} line */
  #add(line) {
    const element = this.#element;
    element.append(line);
    if (element.childElementCount > KEPT_LINES) element.firstElementChild?.remove();
    cancelAnimationFrame(this.#scrolling);
    this.#scrolling = requestAnimationFrame(() => (element.scrollTop = element.scrollHeight));
  }
}
