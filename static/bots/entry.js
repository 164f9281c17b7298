/** Enters a version in the room. It plays on while its author edits, and again after a reload. */

import { createStandings } from "../classroom/standings.js";
import { byId, redrawer, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { EditorError } from "./store.js";
import { Player } from "./player.js";
import { gameTable } from "./results.js";
import { Sandbox } from "./sandbox.js";

/** @import { StudentFrame } from "../classroom/types.js" */
/** @import { Editor } from "./editor-parts.js" */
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
  const { faults } = await store.request("sample", { answers });
  const first = faults.findIndex(Boolean);
  if (first >= 0) output.warn(gettext("Invalid move: %(reason)s", { reason: faults[first] }));
  if (first >= 0 && first < lines.length) return false;
  if (first >= 0 || answers.length < asked.length) output.warn(advice);
  return true;
}

/**
 * @param {Editor} editor
 * @param {string} token the seat's
 * @param {() => void} reveal shows its panel
 */
export function mountEntry(editor, token, reveal) {
  const { config, store, output, attempt } = editor;
  const key = `bot ${config.url}`;
  const standings = createStandings();
  const redrawGames = redrawer(byId("room-games"));
  const player = new Player(editor, "room", {
    changed,
    waiting: gettext("entered, and waiting for a game. Keep this page open."),
  });
  let [entered, lastState] = [Number(sessionStorage.getItem(key)), ""];

  function changed() {
    const { isOn } = player;
    byId("withdraw").hidden = byId("entered").hidden = !isOn;
    setText(byId("enter"), isOn ? gettext("Enter this code instead") : gettext("Enter this bot"));
    if (isOn) sessionStorage.setItem(key, String(entered));
    else sessionStorage.removeItem(key);
  }

  /** @param {Bot} bot */
  function play(bot) {
    entered = bot.version;
    return player.play(bot, async () => token);
  }

  /**
   * A slip of the keyboard must not cost a ranked game, nor the place of the bot that is entered.
   * @param {Bot} bot
   */
  async function isFit(bot) {
    if (bot.language === "python" && !config.python) return true; // The player says why not.
    const sandbox = player.isOn ? new Sandbox(config, output.print) : player.sandbox;
    try {
      return await tryOut(editor, sandbox, bot);
    } finally {
      if (sandbox !== player.sandbox) sandbox.close();
    }
  }

  async function enter() {
    const bot = await store.keep();
    if (!(await isFit(bot))) throw new EditorError(gettext("This code was not entered."));
    await play(bot);
  }

  function drawGames() {
    const { games } = store.history;
    redrawGames(games, () => [games.length > 0 && gameTable(gettext("Its games"), games, true)]);
  }

  /** @param {Pick<StudentFrame, "me" | "activity">} frame */
  function drawActivity({ me, activity }) {
    const table = activity?.standings;
    byId("room-standings").hidden = !table?.rows.length;
    setText(byId("activity-title"), activity?.title ?? "");
    if (table) standings.draw(table, me?.id);
    const state = JSON.stringify([activity?.id, activity?.phase, activity?.plays]);
    if (state === lastState) return;
    if (lastState) store.refresh();
    if (activity?.plays && activity.by_program) reveal();
    lastState = state;
  }

  byId("room-standings").append(standings.element);
  byId("enter").addEventListener("click", async () => {
    byId("enter").toggleAttribute("disabled", true);
    setText(byId("enter"), gettext("Checking the code…"));
    await attempt(enter);
    byId("enter").toggleAttribute("disabled", false);
    changed();
  });
  byId("enter").removeAttribute("disabled");
  byId("withdraw").addEventListener("click", () => player.stop(gettext("No bot is entered.")));
  addEventListener("class-frame", (event) =>
    drawActivity(/** @type {CustomEvent} */ (event).detail),
  );
  store.addEventListener("history", drawGames);
  drawGames();
  if (entered) {
    reveal();
    attempt(async () => play(await store.read(entered)));
  }
}
