/** The Run button: games on numbered seeds, and how earlier versions did on them. */

import { byId, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { Preferences } from "../common/preferences.js";
import { mountLadder } from "./ladder.js";
import { Player } from "./player.js";
import { runDetails } from "./results.js";

/** @import { Editor } from "./editor-parts.js" */

/**
 * @param {Editor} editor
 * @param {() => void} reveal shows its panel
 */
export function mountPractice(editor, reveal) {
  const { config, store, output, attempt } = editor;
  const form = /** @type {HTMLFormElement} */ (byId("practice-form"));
  const slow = /** @type {HTMLInputElement} */ (byId("slow"));
  const preferences = new Preferences("bots", { slow: /** @type {boolean} */ (true) });
  const redrawRuns = redrawer(byId("runs"));
  let isClimbing = false;
  const player = new Player(editor, "practice", {
    changed: () => byId("stop").toggleAttribute("disabled", !player.isOn),
    waiting: gettext("setting up a game…"),
    stopsAtFailure: true,
    longest: config.move_seconds, // The first move's extra time is for starting, which is done.
    pace: () => (slow.checked && !document.hidden && !isClimbing ? config.watched_milliseconds : 0),
  });

  async function run() {
    reveal();
    if (!form.checkValidity()) {
      form.querySelector("details")?.setAttribute("open", "");
      form.reportValidity();
      return;
    }
    await start(Object.fromEntries(new FormData(form)));
  }

  function climb() {
    reveal();
    return start({ ladder: "1" });
  }

  /** @param {Record<string, unknown>} options */
  async function start(options) {
    const bot = await store.keep();
    const asked = { source: bot.version, options };
    isClimbing = "ladder" in options;
    byId("ladder-outcome").hidden = true;
    output.clear();
    await player.play(bot, async () => (await store.request("practise", asked)).token);
  }

  function drawRuns() {
    const runs = store.history.runs.filter(({ games }) => games.length);
    redrawRuns(runs, () => runs.map((each, at) => runDetails(each, at === 0)));
  }

  slow.checked = preferences.values.slow;
  slow.addEventListener("change", () => preferences.set("slow", slow.checked));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(run);
  });
  byId("stop").addEventListener("click", () => player.stop(gettext("Stopped.")));
  byId("run").removeAttribute("disabled");
  store.addEventListener("history", drawRuns);
  drawRuns();
  mountLadder(editor, climb);
  return player;
}
