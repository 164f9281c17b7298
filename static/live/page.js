/** What the page of every game and show has: its connection, notices, keys and shared controls. */

import { button, byId, fill, html, readJson, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { listenForShortcuts } from "../common/input.js";
import { linkField } from "../common/widgets.js";
import { Connection } from "./connection.js";
import { mountFairness } from "./fairness.js";
import { mountNotices } from "./notices.js";
import { StepLog } from "./step-log.js";

/** @import { Config, Frame } from "./protocol.js" */

/** @typedef {{label: string, seconds: number}} Pace */

/**
 * @template {Frame} [F=Frame]
 * @typedef {{config: Config, connection: Connection<F>, log: StepLog<F["view"]>}} Page
 */

const USUAL_PACES = [
  { label: gettext("Slow"), seconds: 2.5 },
  { label: gettext("Normal"), seconds: 1 },
  { label: gettext("Fast"), seconds: 0.3 },
  { label: gettext("Flat out"), seconds: 0 },
];

/**
 * The template has #config, #preparing, #watch and #share, and #fairness if there is chance.
 * @template {Frame} F
 * @param {object} [options]
 * @param {Pace[]} [options.paces] at which agents may be watched
 * @param {boolean} [options.steered] whether a person steers in real time
 * @param {number} [options.chunk] how many steps of the past to fetch at a time
 * @returns {Page<F>}
 */
export function openPage({ paces, steered, chunk } = {}) {
  /** @type {Config} */
  const config = readJson("config");
  /** @type {Connection<F>} */
  const connection = new Connection(config.socket);
  const page = { config, connection, log: new StepLog(config.steps, chunk) };
  const fairness = document.getElementById("fairness");
  mountNotices(connection, steered);
  mountWatchControls(byId("watch"), connection, paces);
  if (fairness) mountFairness(fairness, page);
  byId("share").append(linkField(gettext("Link for other viewers")));
  connection.on("change", () => showPreparing(connection.preparing));
  return page;
}

/**
 * A key goes to the game, then to the replay, and then to the controls for watching agents.
 * @param {Page} page
 * @param {{press: (key: string) => boolean} | null} replay
 * @param {(key: string, event: KeyboardEvent) => boolean} [press] says whether the game used it
 * @param {(event: KeyboardEvent) => unknown} [repeats] whether a key that is held counts again
 */
export function listenForKeys({ connection }, replay, press, repeats) {
  listenForShortcuts((key, event) => {
    if (press?.(key, event) || replay?.press(key)) return true;
    if (byId("watch").hidden) return false;
    if (key === " ") connection.togglePause();
    else if (key === "ArrowRight") connection.command("step");
    else return false;
    return true;
  }, repeats);
}

/** @param {Connection["preparing"]} progress of the game's kernels, or null once they are ready */
export function showPreparing(progress) {
  const element = byId("preparing");
  element.hidden = !progress;
  if (!progress) return;
  const title = gettext("Warming up the agents");
  const why = gettext("The first start compiles them for this computer. Later ones are quick.");
  const amounts = progress.total ? { max: progress.total, value: progress.done } : {};
  const bar = html("progress", { "aria-label": title, ...amounts });
  element.classList.add("live-card");
  fill(element, html("h2", {}, title), bar, html("p", { class: "muted small" }, why));
}

/**
 * Pause, single steps and pace, shown to the host while agents play every seat.
 * @param {HTMLElement} element
 * @param {Connection} connection
 * @param {Pace[]} [paces]
 */
function mountWatchControls(element, connection, paces = USUAL_PACES) {
  const toggle = button("", () => connection.togglePause(), "primary");
  const step = button(gettext("One step"), () => connection.command("step"));
  const options = paces.map(({ label, seconds }) => html("option", { value: seconds }, label));
  const pace = html("select", { "aria-label": gettext("Pace") }, ...options);
  /** @type {number | null} */
  let shownPace = null;
  pace.addEventListener("change", () => connection.command("pace", Number(pace.value)));
  element.classList.add("watch-controls");
  fill(element, toggle, step, pace);

  connection.on("change", () => {
    const { frame, you } = connection;
    const agentsOnly = frame?.players.every((player) => player.agent || player.stand_in);
    element.hidden = !(agentsOnly && you.host && frame?.status === "playing");
    if (!frame) return;
    setText(toggle, frame.paused ? gettext("Resume") : gettext("Pause"));
    step.disabled = !frame.paused;
    if (frame.pace === shownPace) return;
    shownPace = frame.pace;
    const distances = paces.map(({ seconds }) => Math.abs(seconds - frame.pace));
    pace.selectedIndex = distances.indexOf(Math.min(...distances));
  });
}
