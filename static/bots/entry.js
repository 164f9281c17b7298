/** Enters a version in the room. It plays on while its author edits, and again after a reload. */

import { createStandings } from "../classroom/standings.js";
import { byId, redrawer, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { Trouble } from "./desk.js";
import { Player } from "./player.js";
import { gameTable } from "./records.js";
import { Sandbox } from "./sandbox.js";
import { tryOut } from "./tryout.js";

/** @import { StudentFrame } from "../classroom/types.js" */
/** @import { Bot, Workshop } from "./types.js" */

/**
 * @param {Workshop} workshop
 * @param {string} token the seat's
 * @param {() => void} reveal shows its panel
 */
export function mountEntry(workshop, token, reveal) {
  const { config, desk, output, attempt } = workshop;
  const key = `bot ${config.url}`;
  const standings = createStandings();
  const redrawGames = redrawer(byId("room-games"));
  const player = new Player(workshop, "room", {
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
      return await tryOut(workshop, sandbox, bot);
    } finally {
      if (sandbox !== player.sandbox) sandbox.close();
    }
  }

  async function enter() {
    const bot = await desk.keep();
    if (!(await isFit(bot))) throw new Trouble(gettext("This code was not entered."));
    await play(bot);
  }

  function drawGames() {
    const { games } = desk.history;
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
    if (lastState) desk.refresh();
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
  desk.addEventListener("history", drawGames);
  drawGames();
  if (entered) {
    reveal();
    attempt(async () => play(await desk.read(entered)));
  }
}
