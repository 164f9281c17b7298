/** One bot at play in this page, for practice or in a room, with its board and its messages. */

import { byId, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { stayWhile } from "../common/leaving.js";
import { EditorError } from "./store.js";
import { drive } from "./driver.js";
import { verdict } from "./results.js";
import { Sandbox } from "./sandbox.js";

/** @import { Editor } from "./editor-parts.js" */
/** @import { Bot } from "./types.js" */

const INVALID_SHOWN = 5;

/**
 * @typedef {object} PlayerOptions
 * @property {() => void} changed called when `isOn` may have changed
 * @property {string} waiting what it says between games
 * @property {boolean} [stopsAtFailure]
 * @property {number} [longest] seconds for a move
 * @property {() => number} [pace]
 */

export class Player {
  /** From `play` until it stops. */
  isOn = false;
  /** Whether the server has taken the bot that was started last. */
  welcomed = Promise.resolve(false);
  /** @type {(isWelcome: boolean) => void} */
  #settleWelcome = () => {};
  /** @type {(() => void) | null} */
  #disconnect = null;
  #plays = 0;
  #editor;
  #options;
  #status;
  #monitor;

  /**
   * @param {Editor} editor
   * @param {string} name of its panel, which has `<name>-status` and may have `<name>-monitor`
   * @param {PlayerOptions} options
   */
  constructor(editor, name, options) {
    this.#editor = editor;
    this.#options = options;
    this.#status = byId(`${name}-status`);
    const monitor = document.getElementById(`${name}-monitor`);
    this.#monitor = monitor && editor.monitor(monitor);
    this.sandbox = new Sandbox(editor.config, editor.output.print);
    stayWhile(() => this.isOn);
  }

  /**
   * Takes the place of whatever it was playing. Throws EditorError.
   * @param {Bot} bot
   * @param {() => Promise<string>} getToken
   */
  async play(bot, getToken) {
    const { config, showError } = this.#editor;
    if (bot.language === "python" && !config.python) {
      throw new EditorError(gettext("This server cannot run Python in the browser yet."));
    }
    this.stop(bot.language === "python" ? gettext("Starting Python…") : gettext("Starting…"));
    const own = this.#plays;
    this.welcomed = new Promise((resolve) => (this.#settleWelcome = resolve));
    this.#switch(true);
    try {
      const ready = await this.sandbox.prepare(bot.language);
      if (ready?.error) showError(ready.error, bot);
      const token = ready && !ready.error && own === this.#plays && (await getToken());
      if (own !== this.#plays) return;
      if (token) this.#disconnect = drive(config, token, bot, this.sandbox, this.#listener(bot));
    } finally {
      if (own === this.#plays && !this.#disconnect) this.stop(gettext("It could not start."));
    }
  }

  /** @param {string} why */
  stop(why) {
    this.#plays += 1;
    this.#settleWelcome(false);
    this.#disconnect?.();
    this.#disconnect = null;
    setText(this.#status, why);
    this.#switch(false);
  }

  /** @param {boolean} isOn */
  #switch(isOn) {
    this.isOn = isOn;
    this.#options.changed();
  }

  /**
   * @param {Bot} bot
   * @returns {import("./driver.js").Listener}
   */
  #listener(bot) {
    const { store, output, showError } = this.#editor;
    const { waiting, stopsAtFailure, pace, longest } = this.#options;
    const { version } = bot;
    /** @param {string} text */
    const say = (text) =>
      setText(this.#status, gettext("Version %(version)s: %(text)s", { version, text }));
    let invalid = 0;
    return {
      pace,
      longest,
      thinking: (limit) => output.warnIfSlow(limit),
      welcome: () => {
        say(waiting);
        this.#settleWelcome(true);
      },
      lost: () => say(gettext("the connection is lost. Trying again…")),
      turn: (turn) => this.#monitor?.turn(turn),
      start: (start) => {
        invalid = 0;
        say(start.label);
        this.#monitor?.start(start);
      },
      invalid: (reason) => {
        if (++invalid <= INVALID_SHOWN)
          output.warn(gettext("Invalid move: %(reason)s", { reason }));
        if (invalid === INVALID_SHOWN) output.note(gettext("Further ones are only counted."));
      },
      notice: (message) => output.warn(message),
      failure: (reply) => {
        this.#monitor?.fail(reply);
        if (reply.error) showError(reply.error, bot);
        if (stopsAtFailure) this.stop(gettext("The bot has failed. The output says why."));
      },
      end: (end) => {
        const { label, result } = end;
        if (result) output.note(`${label} → ${verdict(result)}. ${result.note}`);
        say(waiting);
        this.#monitor?.end(end);
        store.refresh();
      },
      done: (refusal) =>
        this.stop(refusal ?? gettext("Finished. Change the bot and run it again.")),
    };
  }
}
