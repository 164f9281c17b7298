/** The page that plays, watches and replays a game of 2048. */

import { Connection } from "../../live/connection.js";
import { mountFairness } from "../../live/fairness.js";
import { mountNotices } from "../../live/notices.js";
import { mountPreparing } from "../../live/preparing.js";
import { linkField } from "../../live/share.js";
import { StepLog } from "../../live/step-log.js";
import { mountWatchControls } from "../../live/watch-controls.js";
import { ask } from "../../common/dialog.js";
import { byId, isTaken, keepKeysAfterClicks, readJson, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { mount } from "./board.js";
import { mountMilestones } from "./milestones.js";
import { mountOpinion } from "./opinion.js";
import { paces } from "./paces.js";
import { Presenter } from "./presenter.js";
import { mountScores } from "./scores.js";
import { directionOfKey } from "../../common/steering.js";
import { TypeAhead } from "./type-ahead.js";

const OPENING_STEPS = 2;

/** @type {import("../../live/protocol.js").Config<{size: number, undo: boolean}>} */
const config = readJson("config");
/** @type {import("./types.js").Connection} */
const connection = new Connection(config.socket);
const board = mount(byId("board"), (direction) => presenter.reviewing || moves.push(direction));
const presenter = new Presenter(connection, new StepLog(config.steps), board, byId("replay"));
const moves = new TypeAhead(connection, {
  sent: (action) => presenter.anticipate(action),
  blocked: (direction) => board.nudge(direction),
});
const askForHint = mountOpinion(connection, presenter, board);
const drawScores = mountScores(byId("scores"), {
  score: gettext("Score"),
  best: gettext("Your best"),
  moves: gettext("Moves"),
});
let bestScore = Number(readJson("best-score"));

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
  const { view, reviewing, seq } = presenter;
  if (!frame || !view) return;
  const seated = you.seats.length > 0;
  if (seated && !frame.practice) bestScore = Math.max(bestScore, frame.view.score);
  drawScores({ score: view.score, best: bestScore, moves: view.moves });
  byId("practice").hidden = !frame.practice;
  const [{ agent, name }] = frame.players;
  byId("watching").hidden = !agent && (seated || frame.status === "finished");
  setText(byId("watching"), agent ? name : gettext("Watching"));
  byId("game").dataset.seq = String(seq);
  byId("board").classList.toggle("playable", moves.inPlay && !reviewing);
  arrangeControls(frame, view);
  arrangeResult(frame);
}

/**
 * @param {NonNullable<typeof connection.frame>} frame
 * @param {import("./types.js").View} view
 */
function arrangeControls(frame, view) {
  const { you } = connection;
  const plays = you.seats.length > 0 && frame.status === "playing";
  const handed = plays && Boolean(frame.players[0].stand_in);
  const decides = !view.stuck && view.best > 0;
  offer("undo", plays && !handed && config.settings.undo, view.can_undo);
  offer("hint", !handed, decides);
  offer("hand-over", plays && !handed, decides && you.active);
  offer("take-back", handed);
  offer("replay", frame.status === "finished");
}

/** @param {NonNullable<typeof connection.frame>} frame */
function arrangeResult({ view, status, seq }) {
  const finished = status === "finished";
  const stuck = view.stuck && moves.inPlay;
  offer("result", (finished || stuck) && presenter.seq === seq && !presenter.reviewing);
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
  return ask(title, text, [{ label, value: true }]);
}

async function undo() {
  if (await acceptsPractice(gettext("Undo the last move?"), gettext("Undo"))) moves.push("undo");
}

async function hint() {
  const isPast = presenter.reviewing && presenter.seq !== connection.frame?.seq;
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
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key did something
 */
function press(event) {
  const direction = directionOfKey(event);
  const shortcut = { h: "hint", u: "undo" }[event.key.toLowerCase()];
  if (shortcut) {
    if (!byId(shortcut).hidden) byId(shortcut).click();
  } else if (presenter.reviewing) {
    return presenter.replay.press(event.key);
  } else if (direction && !(event.repeat && moves.isWaiting)) {
    // A held key moves no faster than the server answers, so it stops when it is let go.
    moves.push(direction);
  }
  return Boolean(shortcut || direction);
}

board.show({ cells: Array(config.settings.size ** 2).fill(0) });
presenter.addEventListener("change", arrange);
connection.on("change", arrange);
if (location.hash === "#start") {
  presenter.addEventListener("change", () => presenter.replay.goTo(OPENING_STEPS), { once: true });
}
mountNotices(connection);
mountPreparing(byId("preparing"), connection);
mountMilestones(byId("milestone"), connection);
mountWatchControls(byId("watch"), connection, paces());
mountFairness(byId("fairness"), connection, config.export);
byId("share").append(linkField(gettext("Link to this game")));

const again = /** @type {HTMLFormElement} */ (byId("again"));
for (const [id, action] of Object.entries({
  hint,
  undo,
  "result-undo": undo,
  "hand-over": handOver,
  "take-back": () => connection.command("stand_in", null),
  "play-again": () => finishThen(() => again.submit()),
  review: () => finishThen(() => presenter.replay.goTo(OPENING_STEPS)),
})) {
  byId(id).addEventListener("click", action);
}
keepKeysAfterClicks();
document.addEventListener("keydown", (event) => {
  if (!isTaken(event) && press(event)) event.preventDefault();
});
