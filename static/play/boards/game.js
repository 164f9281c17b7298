/** The page that plays, watches and replays a board game. */

import { soleSeat } from "../../live/cast.js";
import { Connection } from "../../live/connection.js";
import { listMoves, moveButton } from "../../live/move-list.js";
import { Presenter } from "../../live/presenter.js";
import { StepLog } from "../../live/step-log.js";
import { mountTable, seatPlates } from "../../live/table.js";
import { ask } from "../../common/dialog.js";
import { byId, html, readJson } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { drawAnalysis } from "./analysis.js";
import { makePlate, mountCommentary } from "./commentary.js";
import { mountOpinion } from "./opinion.js";
import { mountThoughts } from "./thoughts.js";
import { drawWeighing } from "./weighing.js";

/** @type {import("../../live/protocol.js").Config} */
const config = readJson("config");
const { game: name, sides, value, colours, has_policy: hasPolicy } = readJson("board-config");
/** @type {import("./types.js").BoardModule} */
const game = await import(`./${name}/board.js`);
const connection = new Connection(config.socket);
const log = new StepLog(config.steps);
const board = game.mount(byId("board"), (action) => connection.act(action));
const presenter = new Presenter(connection, log, board, byId("replay"));
const page = { connection, log, presenter, board, game, sides, value };
const plates = [0, 1].map((seat) => makePlate(page, seat));
let turned = false;

function arrangeBoard() {
  const seat = (soleSeat(connection) ?? 0) ^ Number(turned);
  board.face(seat);
  seatPlates(plates, seat);
}

/** @type {import("./thoughts.js").Painter} */
function drawTerms(analysis) {
  if (!analysis) return null;
  // A snapshot of KLENT plays checkers too, and its values are no lead in men.
  const isNetwork = analysis.decision.candidates[0]?.details.policy !== undefined;
  return (isNetwork ? drawWeighing : drawAnalysis)(analysis, page);
}

async function resign() {
  const answers = [{ label: gettext("Give up the game"), value: true }];
  const text = gettext("Your opponent wins.");
  if (await ask(gettext("Resign"), text, answers)) connection.command("leave");
}

byId("table").dataset.game = name;
if (colours) byId("table").classList.add(colours);
// A chain, a territory or a mate is worth seeing, so the result must not cover it.
if (hasPolicy) byId("replay").before(byId("result"));
presenter.onChange(arrangeBoard);
mountTable(page, {
  offersChoice: (view) => view.turn !== null,
  hint: mountThoughts(byId("analyses"), page, hasPolicy ? mountOpinion(page) : drawTerms),
  resign,
  pressFirst: (key) => key === "Escape" && board.press(key),
});
mountCommentary(page);
listMoves(byId("moves"), page, (entry) => {
  const number = html("b", {}, String(Math.ceil(entry.seq / 2)));
  return [moveButton(presenter, entry, number, game.actionText?.(entry.label) ?? entry.label)];
});
byId("turn").addEventListener("click", () => {
  turned = !turned;
  arrangeBoard();
});
arrangeBoard();
