/** The page that plays, watches and replays a board game. */

import { confirmed } from "../../common/dialog.js";
import { announce, byId, html, readJson, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { withClassWarning } from "../../common/leaving.js";
import { loadBoard } from "../../live/load-board.js";
import { listMoves, moveButton } from "../../live/move-list.js";
import { buildPlayerCard } from "../../live/player-card.js";
import { forfeitText, winnerText } from "../../live/seating.js";
import { TwoPlayerPage } from "../../live/two-player.js";
import { BoardThinking } from "./thinking-panel.js";

/** @import { BoardGame, Page, View } from "./types.js" */

const CHANCE = -1;

const { folder, sides, value: valueTitle } = readJson("board-config");
/** @type {BoardGame} */
const game = await loadBoard(folder);
const { actionText = String } = game;
const board = game.mount(byId("board"), (action) => connection.act(action));
/** @type {Page} */
const page = new TwoPlayerPage(board, { sides, offersChoice: ({ turn }) => (turn ?? CHANCE) >= 0 });
const { connection, playback } = page;
const thinking = new BoardThinking(page, game, valueTitle);
/** @type {ReturnType<typeof buildPlayerCard>[]} */
const cards = sides.map((/** @type {string} */ side, /** @type {number} */ seat) =>
  buildPlayerCard(connection, seat, side),
);
const isSolo = cards.length === 1;
let turned = false;

/** @param {number} seq of a step */
const moveNumber = (seq) => (game.isIrregular ? seq : Math.ceil(seq / 2));

function arrange() {
  const { view, seq } = playback;
  const elements = cards.map(({ element }) => element);
  board.face(page.placeCards(elements, turned));
  if (!view) return;
  cards.forEach((card, seat) => card.show(view.turn === seat, game.materialText(view, seat)));
  setText(byId("game-number"), gettext("Move %(number)s", { number: moveNumber(seq + 1) }));
}

/** @param {number | null} [winner] */
function outcomeText(winner) {
  const { forfeit, outcome } = connection.frame ?? {};
  if (!isSolo) return winnerText(winner, forfeit, page.seating);
  return gettext("Final score: %(score)s", { score: formatNumber(outcome?.scores[0] ?? 0) });
}

/** @param {View} view */
function statusText({ turn, ending, check }) {
  if (turn === null) return outcomeText(ending?.winner);
  if (turn === CHANCE) return gettext("Chance decides");
  const { names, you } = page.seating;
  const [yours, player] = [turn === you, { name: names[turn] }];
  if (check) return yours ? gettext("You are in check") : gettext("%(name)s is in check", player);
  const legal = page.isYourTurn && connection.frame?.legal;
  if (legal && game.mustCapture?.(legal)) {
    return yours ? gettext("You must capture") : gettext("%(name)s must capture", player);
  }
  return yours ? gettext("Your move") : gettext("%(name)s to move", player);
}

/** @param {import("../../live/protocol.js").Frame<View>} frame a finished one */
function drawResult({ outcome, forfeit, view }) {
  const reason = view.ending?.reason ?? "";
  const cause = forfeit
    ? forfeitText(forfeit, page.seating)
    : (game.endings?.[reason] ?? game.endingText?.(reason, view));
  return [html("h2", {}, outcomeText(outcome?.winner)), html("p", { class: "muted" }, cause)];
}

async function resign() {
  const [title, text] = [gettext("Resign"), withClassWarning(isSolo ? "" : gettext("Your opponent wins."))];
  if (await confirmed(title, text, gettext("Give up the game"))) connection.command("leave");
}

byId("game").style.setProperty("--shape", String(game.shape));
cards.forEach(({ element }, seat) => element.classList.add(game.seatClasses[seat]));
// A chain, a territory or a mate is worth seeing, so the result must not cover it.
byId("replay").before(byId("result"));
if (game.standingAction !== "pass") byId("pass-key").remove();
byId("moves").classList.toggle("one-column", Boolean(game.isIrregular));
byId("turn").hidden = !game.canTurn;
byId("turn").addEventListener("click", () => {
  turned = !turned;
  arrange();
});
playback.onChange(arrange);
playback.onStep(({ actor, label }) =>
  announce(`${page.seating.names[actor] ?? gettext("Chance")}: ${actionText(label)}`),
);
page.mountControls({ hint: () => thinking.hint(), resign });
page.mountStatus({
  status: statusText,
  outcome: ({ outcome }) => outcomeText(outcome?.winner),
  result: drawResult,
});
listMoves(byId("moves"), page, (entry) => {
  const number = html("b", { class: game.seatClasses[entry.actor] }, `${moveNumber(entry.seq)}`);
  const chance = entry.actor === CHANCE && html("span", { class: "muted" }, gettext("Chance"));
  return [moveButton(playback, entry, number, chance, actionText(entry.label))];
});
arrange();
