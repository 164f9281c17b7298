/** Asks a bot a few turns, and has the server judge its answers as the referee would. */

import { gettext } from "../common/i18n.js";

/** @import { Sandbox } from "./sandbox.js" */
/** @import { Bot, Workshop } from "./types.js" */

/**
 * @typedef {object} Sample
 * @property {object} settings
 * @property {number} seconds
 * @property {string[]} lines
 * @property {string[]} hard_lines
 * @property {string} advice
 */

/**
 * Whether it can play. If not, the output says why. Throws Trouble.
 * @param {Workshop} workshop
 * @param {Sandbox} sandbox
 * @param {Bot} bot
 */
export async function tryOut({ desk, output, showError }, sandbox, bot) {
  /** @type {Sample} */
  const { settings, seconds, lines, hard_lines: hardLines, advice } = await desk.request("sample");
  const asked = [...lines, ...hardLines];
  /** @type {string[]} */
  const answers = [];
  for (const line of asked) {
    const reply = await (answers.length
      ? sandbox.ask(bot, settings, line, seconds)
      : sandbox.check(bot, { settings, line }));
    if (reply?.error) showError(reply.error, bot);
    if (!reply || reply.error) break;
    answers.push(reply.action ?? "");
  }
  if (answers.length < lines.length) return false;
  /** @type {{faults: string[]}} */
  const { faults } = await desk.request("sample", { answers });
  const first = faults.findIndex(Boolean);
  if (first >= 0) output.warn(gettext("Invalid move: %(reason)s", { reason: faults[first] }));
  if (first >= 0 && first < lines.length) return false;
  if (first >= 0 || answers.length < asked.length) output.warn(advice);
  return true;
}
