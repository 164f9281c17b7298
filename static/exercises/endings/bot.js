/** The ending of an exercise whose solution, with a few lines more, is a bot for one of the games. */

import { Sandbox } from "../../bots/sandbox.js";
import { EditorError } from "../../bots/store.js";
import { button, fill, html, setText } from "../../common/dom.js";
import { fetchJson, messageOf } from "../../common/fetch-json.js";
import { gettext } from "../../common/i18n.js";
import { loadStyles } from "../../common/styles.js";

/** @import { Source } from "../../bots/types.js" */
/** @import { AskBot, Config, Mounted, Workbench } from "../types.js" */

/** @type {Record<string, () => Promise<{mount(element: HTMLElement, ask: AskBot): Promise<Mounted>}>>} */
const GAMES = { 2048: () => import("./twenty48.js"), "connect-four": () => import("./connect-four.js") };

/** @type {Sandbox | null} It has the game's kit, and outlasts a mount, since Python takes seconds to start. */
let shared = null;

/**
 * The bot editor keeps the draft that this replaces as a version.
 * @param {string} editor its address
 * @param {Source} bot
 * @param {string} csrf
 */
async function openInEditor(editor, bot, csrf) {
  const headers = { "X-CSRFToken": csrf, "Content-Type": "application/json" };
  const body = JSON.stringify({ ...bot, revision: 0, keep: true });
  await fetchJson(`${editor}save`, { method: "POST", headers, body }).catch((error) => {
    throw new EditorError(messageOf(error));
  });
  location.assign(editor);
}

/**
 * Throws EditorError.
 * @param {HTMLElement} element
 * @param {{source: Source, config: Config, workbench: Workbench}} options
 * @returns {Promise<Mounted>}
 */
export async function mount(element, { source, config, workbench: { store, output, attempt, showError } }) {
  if (source.language === "python" && !config.python) {
    throw new EditorError(gettext("This server cannot run Python in the browser yet."));
  }
  const [{ text, kits, editor, seconds }, game] = await Promise.all([
    store.request("bot", source),
    GAMES[config.game](),
    loadStyles("exercises/endings/endings.css"),
  ]);
  const bot = { language: source.language, text };
  const sandbox = (shared ??= new Sandbox({ ...config, kits }, output.print));
  const [board, note] = [html("div", { class: "stack" }), html("p", { class: "muted small", role: "status" })];
  let isOpen = true;

  /** @type {AskBot} */
  async function ask(line) {
    if (!sandbox.isReady && bot.language === "python") setText(note, gettext("Starting Python…"));
    await sandbox.prepare(bot.language);
    setText(note, "");
    const reply = isOpen ? await sandbox.ask(bot, {}, line, seconds) : null;
    if (!reply || !isOpen) return null;
    if (reply.error) {
      const isOwnLine = (reply.error.line ?? 0) <= source.text.trimEnd().split("\n").length;
      setText(note, gettext("Your code has failed. The output says why."));
      showError({ ...reply.error, line: isOwnLine ? reply.error.line : null }, source);
      return null;
    }
    const { action = "", seconds: taken = 0 } = reply;
    return { candidates: {}, seconds: taken, ...(action.startsWith("{") ? JSON.parse(action) : { action }) };
  }

  const toEditor = () => attempt(() => openInEditor(editor, bot, config.csrf));
  const invitation = html("span", { class: "muted small" }, gettext("There it can climb the ladder of our agents."));
  element.classList.add("stack");
  fill(element, board, note, html("div", { class: "row" }, button(gettext("Open it as a bot"), toEditor, "small"), invitation));
  await sandbox.resetWhenIdle();
  sandbox.prepare(bot.language);
  const playing = await game.mount(board, ask);
  return {
    close() {
      isOpen = false;
      playing.close();
    },
  };
}
