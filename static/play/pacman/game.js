/** The page that plays, watches and replays one game of Pac-Man. */

import { confirmed } from "../../common/dialog.js";
import { byId, fill, icon, readJson, redrawer } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { withClassWarning } from "../../common/leaving.js";
import { directionOfKey } from "../../common/input.js";
import { mountTabs } from "../../common/widgets.js";
import { listenForKeys, openPage, showPreparing } from "../../live/page.js";
import { Replay } from "../../live/replay.js";
import { mountBanners } from "./banners.js";
import { mount } from "./board.js";
import { Controls } from "./controls.js";
import { Walkthrough } from "./lesson.js";
import { loadMazes } from "./maze.js";
import { Renderer, millisecondsOf } from "./renderer.js";
import { openingScene } from "./scene.js";
import { mountBotValues, mountSearchPanel } from "./search-panel.js";
import { Sound } from "./sound.js";
import { TickBuffer } from "./tick-buffer.js";
import { mountTuning } from "./tuning.js";

/** @import { PacmanFrame, View } from "./types.js" */

const SLOW_MILLISECONDS = 700;
const PACES = [
  { label: gettext("Real time"), seconds: 0.04 },
  { label: gettext("Half speed"), seconds: 0.08 },
  { label: gettext("Slow"), seconds: 0.25 },
];

const { agent, mazes: mazesUrl = "", scores: scoresUrl = "" } = byId("game").dataset;
// On a first start the server compiles before it can answer.
const slow = setTimeout(() => showPreparing({ done: 0, total: 0 }), SLOW_MILLISECONDS);
const mazes = await loadMazes(mazesUrl).finally(() => clearTimeout(slow));
/** @type {import("../../live/page.js").Page<PacmanFrame>} */
const page = openPage({ paces: PACES, steered: !agent, chunk: 250 });
const { connection, log } = page;
const ticks = new TickBuffer(mazes);
const controls = new Controls(connection, ticks);
const sound = new Sound(!agent);
const board = mount(byId("board"), (direction) => controls.steer(direction));
// No frame comes until the kernels are ready.
board.draw(openingScene(mazes[Number(page.config.settings.first_maze) % mazes.length], 0));
/** @type {Replay<View>} The renderer reads where it is, for each drawing. */
const replay = new Replay(page, {
  show: arrange,
  animate: () => {},
  close: arrange,
  interval: millisecondsOf,
  leap: 50,
  unit: gettext("Tick"),
});
const best = readJson("best-score");
const renderer = new Renderer({ board, mazes, ticks, replay, log, sound, best });
const showBanners = mountBanners(connection, scoresUrl);
const redrawPause = redrawer(byId("pause"));

function mountSearch() {
  const walkthrough = (renderer.walkthrough = new Walkthrough(connection));
  const showNumbers = mountSearchPanel();
  const showTuning = mountTuning(byId("tuning"), readJson("defaults"), (changes) =>
    connection.command("tune", changes),
  );
  connection.on("frame", (frame) => {
    showNumbers(frame);
    showTuning(frame.tuning ?? {}, connection.you.host && frame.status === "playing");
    walkthrough.show(frame.lesson ?? null);
  });
}

function arrange() {
  const { frame, plays, you } = connection;
  if (!frame) return;
  const { paused, phase, status, practice } = frame;
  const role = plays ? "player" : you.host && status === "playing" ? "host" : "viewer";
  Object.assign(byId("game").dataset, { role, phase: paused ? "paused" : phase });
  byId("practice").hidden = !practice;
  byId("watching").hidden = role !== "viewer" || status !== "playing" || you.seats.length > 0;
  redrawPause(Boolean(paused), () => [icon(paused ? "play" : "pause")]);
  byId("pause").ariaLabel = paused ? gettext("Resume") : gettext("Pause");
  showBanners(frame, replay.isOpen);
}

function showSound() {
  fill(byId("sound"), icon(sound.on ? "sound" : "silence"));
  byId("sound").ariaPressed = String(sound.on);
}

connection.on("frame", (frame) => {
  renderer.take(frame);
  controls.take(frame);
});
connection.on("change", arrange);
if (agent === "mcts") mountSearch();
const values = document.getElementById("values-tab");
if (values) connection.on("frame", mountBotValues(values));
mountTabs(byId("tabs"));
byId("leave").addEventListener("click", async () => {
  controls.pause();
  const text = withClassWarning(gettext("Its score stands, and it can be replayed but not continued."));
  if (await confirmed(gettext("End this game?"), text, gettext("End it"))) connection.command("leave");
});
byId("rules-button").addEventListener("click", () => controls.pause());
byId("review").addEventListener("click", () => replay.play(0));
byId("sound").addEventListener("click", () => {
  sound.toggle();
  showSound();
});
showSound();
listenForKeys(page, replay, (key, event) => {
  if (replay.isOpen) return false;
  const { walkthrough } = renderer;
  const by = walkthrough?.isOpen && { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (by) walkthrough.move(by);
  // A player's keys go on arriving after the last life, and must not start the replay.
  return Boolean(by || (connection.you.seats.length && directionOfKey(event)));
});
