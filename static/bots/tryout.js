/** Tries a bot on a few positions before it plays for real. */

import { gettext } from "../common/i18n.js";
import { Sandbox } from "./sandbox.js";

/** @import { Editor } from "./editor-parts.js" */
/** @import { Player } from "./player.js" */
/** @import { Bot } from "./types.js" */

/**
 * @typedef {object} Sample
 * @property {object} settings
 * @property {number} seconds
 * @property {string[]} lines
 * @property {string[]} hard_lines
 * @property {string} advice
 */

/**
 * Asks a bot a few turns, and has the server judge its answers as the referee would.
 * Gives whether it can play. If not, the output says why. Throws EditorError.
 * @param {Editor} editor
 * @param {Sandbox} sandbox
 * @param {Bot} bot
 */
async function tryOut({ store, output, showError }, sandbox, bot) {
  /** @type {Sample} */
  const { settings, seconds, lines, hard_lines: hardLines, advice } = await store.request("sample");
  const asked = [...lines, ...hardLines];
  /** @type {string[]} */
  const answers = [];
  await sandbox.prepare(bot.language);
  for (const line of asked) {
    const asking = answers.length
      ? sandbox.ask(bot, settings, line, seconds)
      : sandbox.check(bot, { settings, line });
    const reply = await asking.finally(output.warnIfSlow(seconds));
    if (reply?.error) showError(reply.error, bot);
    if (!reply || reply.error) break;
    answers.push(reply.action ?? "");
  }
  if (answers.length < lines.length) return false;
  /** @type {{faults: string[]}} */
  const { faults } = await store.request("sample", { answers });
  const first = faults.findIndex(Boolean);
  if (first >= 0) output.warn(gettext("Invalid move: %(reason)s", { reason: faults[first] }));
  if (first >= 0 && first < lines.length) return false;
  if (first >= 0 || answers.length < asked.length) output.warn(advice);
  return true;
}

/**
 * A slip of the keyboard must not cost a game, nor the place of the bot that is playing.
 * Throws EditorError.
 * @param {Editor} editor
 * @param {Player} player which would play it
 * @param {Bot} bot
 */
export async function isFit(editor, player, bot) {
  const { config, output } = editor;
  if (bot.language === "python" && !config.python) return true; // The player says why not.
  output.clear();
  const sandbox = player.isOn ? new Sandbox(config, output.print) : player.sandbox;
  try {
    return await tryOut(editor, sandbox, bot);
  } finally {
    if (sandbox !== player.sandbox) sandbox.close();
  }
}
