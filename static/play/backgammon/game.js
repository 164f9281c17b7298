/** The page that plays, watches and replays a backgammon game. */

import { Connection } from "../../live/connection.js";
import { mountFairness } from "../../live/fairness.js";
import { StepLog } from "../../live/step-log.js";
import { mountTable, seatPlates } from "../../live/table.js";
import { byId, readJson } from "../../common/dom.js";
import { mount } from "./board.js";
import { mountCommentary } from "./commentary.js";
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

/** @type {import("../../live/protocol.js").Config} */
const config = readJson("config");
/** @type {import("./types.js").Connection} */
const connection = new Connection(config.socket);
const log = new StepLog(config.steps);
/** @type {import("./board.js").MountedBoard} */
const board = mount(byId("board"), (action) => tutor.submit(action));
const presenter = new Presenter(connection, log, board, byId("replay"));
const page = { connection, log, board, presenter };
const thoughts = new Thoughts(new ThinkingPanel(byId("analyses"), page), page);
const tutor = new Tutor(byId("tutor"), page, config.settings, () => table.revealThinking());
const plates = [0, 1].map((seat) => makePlate(page, seat));
const readSettings = mountSettings(byId("settings"), arrangeBoard);

function arrangeBoard() {
  const { turned, tutor: warnsOf, ...settings } = readSettings();
  const { you } = castOf(connection);
  const seat = (you ?? 0) ^ Number(turned);
  tutor.warnsOf = warnsOf;
  presenter.tempo = settings.tempo;
  board.configure({ ...settings, seat, numbering: presenter.reviewing ? null : you });
  seatPlates(plates, seat);
}

function arrangeCoach() {
  const { frame, you } = connection;
  const finished = frame?.status === "finished";
  byId("tutor-setting").hidden = finished || !frame?.hints || !you.seats.length;
  byId("coach").hidden = !finished;
}

presenter.onChange(arrangeBoard);
presenter.onChange(arrangeCoach);
const table = mountTable(page, {
  offersChoice: (view) => decider(view) !== null,
  hint: () => thoughts.hint(),
  resign: () => offerResignation(connection),
  pressFirst: (key) => tutor.press(key),
});
mountCommentary(connection, presenter);
mountMoveList(byId("moves"), page);
mountFairness(byId("fairness"), connection, config.export);
arrangeBoard();
