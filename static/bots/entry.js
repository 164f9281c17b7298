/** Enters a version in the room. It plays on while its author edits, and again after a reload. */

import { createStandings } from "../classroom/standings.js";
import { button, byId, html, redrawer, setText } from "../common/dom.js";
import { gettext, ngettext } from "../common/i18n.js";
import { EditorError } from "./store.js";
import { Player } from "./player.js";
import { gameTable } from "./results.js";
import { isFit } from "./tryout.js";

/** @import { StudentFrame } from "../classroom/types.js" */
/** @import { Editor, Season } from "./editor-parts.js" */
/** @import { Bot } from "./types.js" */

/**
 * @param {Editor} editor
 * @param {string} token the seat's
 * @param {() => void} reveal shows its panel
 */
export function mountEntry(editor, token, reveal) {
  const { config, store, attempt } = editor;
  const key = `bot ${config.url}`;
  const standings = createStandings();
  const redrawGames = redrawer(byId("room-games"));
  const redrawSeasons = redrawer(byId("seasons"));
  const player = new Player(editor, "room", {
    changed,
    waiting: gettext("entered, and waiting for a game. Keep this page open."),
  });
  let [entered, lastState, timer] = [Number(sessionStorage.getItem(key)), "", 0];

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

  async function enter() {
    const bot = await store.keep();
    if (!(await isFit(editor, player, bot))) {
      throw new EditorError(gettext("This code was not entered."));
    }
    await play(bot);
  }

  /** @param {Season} season */
  async function startRun({ id }) {
    await enter();
    if (!(await player.welcomed)) return;
    await store.request("run", { season: id, key: String(Math.random()) });
    await store.refresh();
  }

  /** @param {Season} season */
  function drawSeason(season) {
    const { title, url, team, runs_left: left, hindrance } = season;
    const start = button(
      gettext("Start a ranked run"),
      async () => {
        start.disabled = true;
        await attempt(() => startRun(season));
        start.disabled = false;
      },
      "primary small",
    );
    start.disabled = Boolean(hindrance);
    const runs = ngettext("%(count)s ranked run is left.", "%(count)s ranked runs are left.", left);
    const who = team
      ? gettext("Your team is %(team)s.", { team })
      : gettext("You would play alone. To join a team, open the season first.");
    const link = html("a", { href: url, target: "_blank" }, gettext("Teams and standings"));
    return html(
      "section",
      { class: "stack bot-season" },
      html("h2", { dir: "auto" }, title),
      html("p", { class: "small" }, hindrance || `${runs} ${who}`),
      html("div", { class: "row spread small" }, start, link),
    );
  }

  function drawGames() {
    const { games, seasons } = store.history;
    redrawSeasons(seasons, () => seasons.map(drawSeason));
    // A run closes a moment after its last game, and may be a team-mate's.
    clearTimeout(timer);
    if (seasons.some((each) => each.has_open_run)) timer = setTimeout(() => store.refresh(), 3000);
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
  byId("room-tab").addEventListener("click", () => store.refresh());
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
