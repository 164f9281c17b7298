/** The page that plays, watches and replays a backgammon game. */

import { Connection } from "../live/connection.js";
import { mountFairness } from "../live/fairness.js";
import { mountInvite } from "../live/invite.js";
import { mountNotices } from "../live/notices.js";
import { mountPreparing } from "../live/preparing.js";
import { mountRematch } from "../live/rematch.js";
import { linkField } from "../live/share.js";
import { StepLog } from "../live/step-log.js";
import { mountWatchControls } from "../live/watch-controls.js";
import { byId, isTaken, keepKeysAfterClicks, readJson } from "../site/dom.js";
import { gettext } from "../site/i18n.js";
import { mountTabs } from "../site/tabs.js";
import { mount } from "./board.js";
import { mountCommentary } from "./commentary.js";
import { mountConsent } from "../live/consent.js";
import { mountMoveList } from "./move-list.js";
import { makePlate } from "./plates.js";
import { decider } from "./position.js";
import { Presenter } from "./presenter.js";
import { offerResignation } from "./resigning.js";
import { mountSettings } from "./settings.js";
import { ThinkingPanel } from "./thinking-panel.js";
import { Thoughts } from "./thoughts.js";
import { Tutor } from "./tutor.js";
import { castOf } from "./wording.js";

/** @type {import("../live/protocol.js").Config} */
const config = readJson("config");
/** @type {import("./types.js").Connection} */
const connection = new Connection(config.socket);
const log = new StepLog(config.steps);
/** @type {import("./board.js").MountedBoard} */
const board = mount(byId("board"), (action) => tutor.submit(action));
const presenter = new Presenter(connection, log, board, byId("replay"));
const page = { connection, log, board, presenter };
const thoughts = new Thoughts(new ThinkingPanel(byId("analyses"), page), page);
const tutor = new Tutor(byId("tutor"), page, config.settings, revealThinking);
const plates = [0, 1].map((seat) => makePlate(page, seat));
const readSettings = mountSettings(byId("settings"), arrangeBoard);
const selectTab = mountTabs(byId("tabs"));
const hintButton = byId("hint");

function arrangeBoard() {
  const { turned, tutor: warnsOf, ...settings } = readSettings();
  const { you } = castOf(connection);
  const seat = (you ?? 0) ^ Number(turned);
  tutor.warnsOf = warnsOf;
  presenter.tempo = settings.tempo;
  board.configure({ ...settings, seat, numbering: presenter.reviewing ? null : you });
  if (plates[seat].parentElement === byId("near")) return;
  byId("near").replaceChildren(plates[seat]);
  byId("far").replaceChildren(plates[1 - seat]);
}

function arrangeControls() {
  const { frame, you, mayAct } = connection;
  const { view, reviewing, current, seq } = presenter;
  const finished = frame?.status === "finished";
  const plays = you.seats.length > 0 && frame?.status === "playing";
  const decides = reviewing ? view !== null && decider(view) !== null : current && mayAct;
  hintButton.hidden = !plays && !(reviewing && frame?.hints);
  hintButton.toggleAttribute("disabled", !decides);
  byId("resign").hidden = !plays || reviewing;
  byId("replay").hidden = !reviewing && !finished;
  byId("back").hidden = !reviewing;
  byId("back").textContent = finished ? gettext("Show the result") : gettext("Back to the game");
  Object.assign(byId("table").dataset, {
    seq,
    showing: reviewing ? "past" : current ? "present" : "motion",
  });
}

function arrangeCoach() {
  const { frame, you } = connection;
  const finished = frame?.status === "finished";
  byId("tutor-setting").hidden = finished || !frame?.hints || !you.seats.length;
  byId("coach").hidden = !finished;
}

async function askForHint() {
  selectTab("thinking");
  if (connection.frame?.hints) await thoughts.hint();
  revealThinking();
}

function revealThinking() {
  selectTab("thinking");
  // On a phone the panel is below the board, which stays in view.
  const panel = byId("tabs").getBoundingClientRect().top + scrollY;
  if (document.documentElement.scrollHeight > innerHeight) {
    scrollTo({ top: panel - byId("board").offsetHeight });
  }
  byId("thinking").scrollTop = 0;
}

/**
 * @param {string} key
 * @returns {boolean} whether the key did something
 */
function press(key) {
  if (tutor.press(key)) return true;
  if (key === "h") hintButton.click();
  else if (key === "Escape") presenter.backToGame();
  else return byId("replay").hidden ? board.press(key) : presenter.replay.press(key);
  return true;
}

presenter.onChange(arrangeBoard);
presenter.onChange(arrangeControls);
presenter.onChange(arrangeCoach);
mountCommentary(connection, presenter);
mountMoveList(byId("moves"), page);
mountConsent(byId("consent"), connection);
mountNotices(byId("notices"), connection);
mountPreparing(byId("preparing"), connection);
mountInvite(byId("invite"), connection, byId("terms").textContent ?? "");
mountRematch(byId("rematch"), connection);
mountWatchControls(byId("watch"), connection);
mountFairness(byId("fairness"), connection, config.export);
byId("share").append(linkField(gettext("Link to this game")));
arrangeBoard();

hintButton.addEventListener("click", askForHint);
byId("resign").addEventListener("click", () => offerResignation(connection));
byId("back").addEventListener("click", () => presenter.backToGame());
byId("review").addEventListener("click", () => presenter.replay.goTo(Math.min(1, presenter.seq)));
keepKeysAfterClicks();
document.addEventListener("keydown", (event) => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // A held space bar must not roll, move and confirm in one go.
  if (isTaken(event) || (event.repeat && !key.startsWith("Arrow"))) return;
  if (press(key)) event.preventDefault();
});
