/** The page that plays, watches and replays one game of Pac-Man. */

import { Connection } from "../../live/connection.js";
import { mountFairness } from "../../live/fairness.js";
import { mountNotices } from "../../live/notices.js";
import { mountPreparing, showPreparing } from "../../live/preparing.js";
import { linkField } from "../../live/share.js";
import { mountWatchControls } from "../../live/watch-controls.js";
import { byId, fill, icon, isTaken, keepKeysAfterClicks, readJson, redrawer } from "../../common/dom.js";
import { ask } from "../../common/dialog.js";
import { fetchJson } from "../../common/fetch-json.js";
import { gettext } from "../../common/i18n.js";
import { mountTabs } from "../../common/tabs.js";
import { mount } from "./board.js";
import { mountCards } from "./cards.js";
import { Controls } from "./controls.js";
import { Walkthrough } from "./lesson.js";
import { Maze } from "./maze.js";
import { Playhead } from "./playhead.js";
import { Replay } from "./replay.js";
import { mountSearchPanel } from "./search-panel.js";
import { Sound } from "./sound.js";
import { Stage } from "./stage.js";
import { mountTuning } from "./tuning.js";

/** @import { Config } from "../../live/protocol.js" */
/** @import { PacmanFrame, Picture } from "./types.js" */

const SLOW_MILLISECONDS = 700;

/** @type {Config} */
const config = readJson("config");
const page = byId("game");
const { agent, mazes: mazesUrl = "", scores: scoresUrl = "" } = page.dataset;

// On a first start the server compiles before it can answer.
const slow = setTimeout(() => showPreparing(byId("preparing")), SLOW_MILLISECONDS);
/** @type {Picture[]} */
const pictures = await fetchJson(mazesUrl).finally(() => clearTimeout(slow));
const mazes = pictures.map((picture) => new Maze(picture));
const connection = new Connection(config.socket);
const playhead = new Playhead(mazes);
const controls = new Controls(connection, playhead);
const sound = new Sound(!agent);
const board = mount(byId("board"), (direction) => controls.steer(direction));
const stage = new Stage({ board, mazes, playhead, sound, best: readJson("best-score") });
const showCards = mountCards(connection, scoresUrl);
const showSearch = agent === "mcts" ? mountSearch() : null;
const redrawPause = redrawer(byId("pause"));
/** @type {PacmanFrame | null} */
let latest = null;

function mountSearch() {
  const walkthrough = (stage.walkthrough = new Walkthrough(connection));
  const showNumbers = mountSearchPanel();
  const showTuning = mountTuning(byId("tuning"), readJson("defaults"), (changes) =>
    connection.command("tune", changes),
  );
  /** @param {PacmanFrame} frame */
  return (frame) => {
    showNumbers(frame);
    showTuning(frame.tuning ?? {}, connection.you.host && frame.status === "playing");
    walkthrough.show(frame.lesson ?? null);
  };
}

function showRoles() {
  if (!latest) return;
  const { paused, phase, status, practice } = latest;
  const { active, host } = connection.you;
  const role = active ? "player" : host ? "host" : "viewer";
  Object.assign(page.dataset, { role, status, phase: paused ? "paused" : phase });
  byId("replaying").hidden = !stage.replay;
  byId("practice").hidden = !practice;
  redrawPause(Boolean(paused), () => [icon(paused ? "play" : "pause")]);
  byId("pause").ariaLabel = paused ? gettext("Resume") : gettext("Pause");
  showCards(latest, Boolean(stage.replay));
}

function showSound() {
  fill(byId("sound"), icon(sound.on ? "sound" : "silence"));
  byId("sound").ariaPressed = String(sound.on);
}

/**
 * @param {string} key
 * @returns {(() => void) | undefined}
 */
function shortcut(key) {
  const { replay, walkthrough } = stage;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (replay && key === " ") return () => replay.toggle();
  if (replay && by) return () => replay.goTo(replay.now + by * (replay.playing ? 50 : 1));
  if (walkthrough?.isOpen && by) return () => walkthrough.move(by);
  if (!agent || !connection.you.host || latest?.status !== "playing") return undefined;
  const command = { " ": latest.paused ? "resume" : "pause", ArrowRight: "step" }[key];
  return command ? () => connection.command(command) : undefined;
}

connection.on("frame", (message) => {
  latest = /** @type {PacmanFrame} */ (/** @type {unknown} */ (message));
  stage.take(latest);
  controls.take(latest);
  showSearch?.(latest);
});
connection.on("change", showRoles);

mountNotices(connection, !agent);
mountPreparing(byId("preparing"), connection);
mountFairness(byId("fairness"), connection, config.export);
mountTabs(byId("tabs"));
mountWatchControls(byId("watch"), connection, [
  { label: gettext("Real time"), seconds: 0.04 },
  { label: gettext("Half speed"), seconds: 0.08 },
  { label: gettext("Slow"), seconds: 0.25 },
]);
byId("share").append(linkField(gettext("Link for other viewers")));
byId("leave").addEventListener("click", async () => {
  controls.pause();
  const text = gettext("Its score stands, and it can be replayed but not continued.");
  const answers = [{ label: gettext("End it"), value: true }];
  if (await ask(gettext("End this game?"), text, answers)) connection.command("leave");
});
byId("review").addEventListener("click", () => {
  stage.replay = new Replay(byId("replay"), config.steps, latest?.seq ?? 0);
  showRoles();
});
byId("close-replay").addEventListener("click", () => {
  stage.replay = null;
  showRoles();
});
byId("sound").addEventListener("click", () => {
  sound.toggle();
  showSound();
});
showSound();
keepKeysAfterClicks();
document.addEventListener("keydown", (event) => {
  const act = isTaken(event) ? undefined : shortcut(event.key);
  if (act) event.preventDefault();
  act?.();
});
