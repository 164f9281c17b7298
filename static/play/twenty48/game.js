/** The page that plays, watches and replays a game of 2048. */

import { confirmed } from "../../common/dialog.js";
import { announce, byId, readJson, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { directionOfKey } from "../../common/input.js";
import { listenForKeys, openPage } from "../../live/page.js";
import { Playback } from "../../live/playback.js";
import { tileText } from "./art.js";
import { SLIDE_MILLISECONDS, mount } from "./board.js";
import { mountHints } from "./hints.js";
import { mountScores, paces, slideTime } from "./panels.js";
import { isDirection } from "./slide.js";
import { TypeAhead } from "./type-ahead.js";

/** @import { Step } from "../../live/protocol.js" */
/** @import { GameFrame, View } from "./types.js" */

const OPENING_STEPS = 2;
const GOAL = 2048;
const [CATCH_UP_MILLISECONDS, CHEER_MILLISECONDS] = [45, 3500];

/** @type {import("../../live/page.js").Page<GameFrame>} */
const page = openPage({ paces: paces() });
const { config, connection } = page;
const board = mount(byId("board"), (direction) => playback.replaying || moves.push(direction));
/** @type {Playback<View>} */
const playback = new Playback(page, {
  show: (view) => board.show(view),
  animate: (step, behind) => animate(step, durationOf(step, behind)),
  restAfter: (step, behind) => (isHurried(step, behind) ? durationOf(step, behind) : 0),
  animateReplay: (step, speed) => animate(step, SLIDE_MILLISECONDS / speed),
  stopsAt: (step) => !isDirection(step.action),
  replayInterval: 160,
  longestQueue: 8,
});
const moves = new TypeAhead(connection, {
  // The tiles slide at once, before the server has answered.
  sent: (action) => isDirection(action) && playback.current && board.slide(action),
  blocked: (direction) => board.nudge(direction),
});
const askForHint = mountHints(connection, playback, board);
const drawScores = mountScores(byId("scores"), {
  score: gettext("Score"),
  best: gettext("Your best"),
  moves: gettext("Moves"),
});
let bestScore = Number(readJson("best-score"));
let [largestTile, cheerTimer] = [0, 0];

/**
 * Whether it is a move with more waiting behind it than its own new tile.
 * @param {Step} step
 * @param {number} behind
 */
function isHurried({ actor }, behind) {
  return actor === 0 && behind > 1;
}

/**
 * @param {Step} step
 * @param {number} behind
 */
function durationOf(step, behind) {
  const usual = step.thought ? slideTime(connection.frame?.pace ?? 0) : SLIDE_MILLISECONDS;
  return isHurried(step, behind) ? Math.min(usual, CATCH_UP_MILLISECONDS) : usual;
}

/**
 * @param {Step<View>} step
 * @param {number} duration
 */
function animate({ view, action }, duration) {
  if (action === "undo") board.show(view);
  else board.animate(view, duration);
}

/**
 * Cheer a first 2048 and each larger tile, without getting in the way of the next move.
 * @param {GameFrame} frame
 */
function cheer({ view: { best }, players, bot }) {
  const before = largestTile || best;
  largestTile = Math.max(before, best);
  if (best <= before || best < GOAL || players[0].stand_in || bot) return;
  const text = gettext("You made %(tile)s! Play on.", { tile: tileText(best) });
  Object.assign(byId("milestone"), { textContent: text, hidden: false });
  announce(text);
  clearTimeout(cheerTimer);
  cheerTimer = setTimeout(() => (byId("milestone").hidden = true), CHEER_MILLISECONDS);
}

/**
 * @param {string} id
 * @param {boolean} shown
 * @param {boolean} [enabled]
 */
function offer(id, shown, enabled = true) {
  byId(id).hidden = !shown;
  byId(id).toggleAttribute("disabled", !enabled);
}

function arrange() {
  const { frame, you } = connection;
  const { view, replaying } = playback;
  if (!frame || !view) return;
  const seated = you.seats.length > 0;
  if (seated && !frame.practice) bestScore = Math.max(bestScore, frame.view.score);
  drawScores({ score: view.score, best: bestScore, moves: view.moves });
  byId("practice").hidden = !frame.practice;
  const [{ agent, name }] = frame.players;
  byId("watching").hidden = !agent && (seated || frame.status === "finished");
  setText(byId("watching"), agent || frame.bot ? name : gettext("Watching"));
  byId("board").classList.toggle("playable", moves.inPlay && !replaying);
  arrangeControls(frame, view);
  arrangeResult(frame);
}

/**
 * @param {GameFrame} frame
 * @param {View} view
 */
function arrangeControls(frame, view) {
  const { you } = connection;
  const plays = you.seats.length > 0 && frame.status === "playing";
  const handed = plays && Boolean(frame.players[0].stand_in);
  const decides = !view.stuck && view.best > 0;
  offer("undo", plays && !handed && Boolean(config.settings.undo), view.can_undo);
  offer("hint", !handed, decides);
  offer("hand-over", plays && !handed, decides && you.active);
  offer("take-back", handed);
}

/** @param {GameFrame} frame */
function arrangeResult({ view, status, seq }) {
  const finished = status === "finished";
  const stuck = view.stuck && moves.inPlay;
  offer("result", (finished || stuck) && playback.seq === seq && !playback.replaying);
  offer("result-undo", stuck && view.can_undo);
  setText(byId("result-title"), view.stuck ? gettext("No moves left") : gettext("Game over"));
  const figures = { score: formatNumber(view.score), tile: view.best };
  setText(byId("result-text"), gettext("%(score)s points. Largest tile: %(tile)s.", figures));
}

/**
 * Whether the player is content that this becomes a practice game.
 * @param {string} title
 * @param {string} label
 */
async function acceptsPractice(title, label) {
  const { frame } = connection;
  if (frame?.practice || !frame?.view.moves) return true;
  const text = gettext("This game then counts as practice. Further points add nothing to your best.");
  return confirmed(title, text, label);
}

async function undo() {
  if (await acceptsPractice(gettext("Undo the last move?"), gettext("Undo"))) moves.push("undo");
}

async function hint() {
  const isPast = playback.replaying && playback.seq !== connection.frame?.seq;
  const isHarmless = isPast || !connection.you.seats.length;
  if (isHarmless || (await acceptsPractice(gettext("Ask for a hint?"), gettext("Hint")))) askForHint();
}

async function handOver() {
  if (await acceptsPractice(gettext("Let the bot play?"), gettext("Hand it over"))) {
    connection.command("stand_in", "default");
  }
}

/**
 * With undo allowed, a game without moves is open until its player lets it go.
 * @param {() => void} next
 */
function finishThen(next) {
  if (connection.frame?.status === "finished") return next();
  let waiting = true;
  connection.on("frame", ({ status }) => {
    if (waiting && status === "finished") setTimeout(next);
    waiting = false;
  });
  connection.act("end");
}

/**
 * @param {string} key
 * @param {KeyboardEvent} event
 */
function press(key, event) {
  const shortcut = { h: "hint", u: "undo" }[key];
  if (shortcut && !byId(shortcut).hidden) byId(shortcut).click();
  // A player's keys go on arriving after the last move, and must not start the replay.
  const steers = connection.you.seats.length > 0 && byId("watch").hidden && !playback.replaying;
  const direction = steers && directionOfKey(event);
  // A held key moves no faster than the server answers, so it stops when it is let go.
  if (direction && !(event.repeat && moves.isWaiting)) moves.push(direction);
  return Boolean(shortcut || direction);
}

board.show({ cells: Array(Number(config.settings.size) ** 2).fill(0) });
playback.onChange(arrange);
let opensInReplay = location.hash === "#start";
connection.on("frame", (frame) => {
  if (opensInReplay) playback.replay.goTo(OPENING_STEPS);
  opensInReplay = false;
  cheer(frame);
});
// A refused move has already slid on the screen.
connection.on("error", ({ seq }) => {
  if (seq !== undefined && playback.view) board.show(playback.view);
});

const again = /** @type {HTMLFormElement} */ (byId("again"));
for (const [id, action] of Object.entries({
  hint,
  undo,
  "result-undo": undo,
  "hand-over": handOver,
  "take-back": () => connection.command("stand_in", null),
  "play-again": () => finishThen(() => again.submit()),
  review: () => finishThen(() => playback.replay.goTo(OPENING_STEPS)),
})) {
  byId(id).addEventListener("click", action);
}
byId("open-review").addEventListener("click", (event) => {
  if (connection.frame?.status === "finished") return;
  event.preventDefault();
  finishThen(() => byId("open-review").click());
});
listenForKeys(page, playback.replay, press, (event) => directionOfKey(event) || event.key === "u");
