/** The page that plays, watches and replays a backgammon game. */

import { ask } from "../../common/dialog.js";
import { byId, readJson } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { withClassWarning } from "../../common/leaving.js";
import { TwoPlayerPage } from "../../live/two-player.js";
import { mount } from "./board.js";
import { characters, drawFace, mountGreeting } from "./characters.js";
import { mountCommentary } from "./commentary.js";
import { mountMoveList } from "./move-list.js";
import { makePlayerCard } from "./player-card.js";
import { decider } from "./position.js";
import { refusalText } from "./refusals.js";
import { Results } from "./result.js";
import { mountSettings } from "./settings.js";
import { tableSound } from "./sound.js";
import { BackgammonThinking } from "./thinking-panel.js";
import { Tutor } from "./tutor.js";
import { colourName, pointsText, sizeText } from "./wording.js";

const RESIGNATIONS = ["resign single", "resign gammon", "resign backgammon"];
/** A game's last position stays in view for as long as this many checkers take to move. */
const RESULT_TEMPOS = 2;

/** @type {import("./board.js").MountedBoard} */
const board = mount(byId("board"), (action) => tutor.submit(action));
/** @type {import("./board.js").Page} */
const page = new TwoPlayerPage(board, {
  sides: [0, 1].map(colourName),
  offersChoice: (view) => decider(view) !== null,
  // One click for each turn: a roll is worth a stop only if something else was done instead.
  stopsAt: ({ view, seq }) => view.phase !== "dice" && page.log.known(seq + 1)?.action !== "roll",
  restAfter: ({ view }) => (view.result ? RESULT_TEMPOS * readSettings().tempo : 0),
  holdsAt: ({ view }) => view.result !== null && connection.plays,
});
const { connection, playback } = page;
const thinking = new BackgammonThinking(page);
const tutor = new Tutor(byId("tutor"), page);
const sound = tableSound(readJson("table").plays);
const results = new Results(page, sound);
const cards = characters.map((each, seat) => makePlayerCard(page, seat, each && drawFace(each)));
const readSettings = mountSettings(byId("settings"), arrange, byId("numbers"));

function arrange() {
  const { frame, you, soleSeat } = connection;
  const { turned, tutor: warnsOf, numbers, ...settings } = readSettings();
  const seat = page.placeCards(cards, turned);
  const finished = frame?.status === "finished";
  tutor.warnsOf = warnsOf;
  tutor.showNumbers(numbers);
  thinking.showNumbers(numbers);
  const numbering = playback.replaying ? null : soleSeat;
  board.configure({ ...settings, direction: settings.guide, seat, numbering });
  byId("tutor-setting").hidden = finished || !frame?.hints || !you.seats.length;
  byId("coach").hidden = !finished;
}

/** @param {string} action */
const isAllowed = (action) => connection.mayAct && connection.frame?.legal?.actions.includes(action);

/** Ask what the player means to give up, and do it. */
async function resign() {
  const view = connection.frame?.view;
  if (!view) return;
  const offers = RESIGNATIONS.map((value, index) => ({
    label: `${sizeText(index + 1)}: ${pointsText((index + 1) * (view.cube ?? 1))}`,
    value,
  })).filter(({ value }) => isAllowed(value));
  const text = offers.length
    ? gettext("Offer to lose this game. Your opponent may reject the offer and play on.")
    : gettext("You can offer to resign one game only on your turn.");
  const label = view.length
    ? gettext("Forfeit the whole match")
    : gettext("Forfeit the whole session");
  const answers = [...offers, { label, value: "leave" }];
  const answer = await ask(gettext("Resign"), withClassWarning(text), answers);
  if (answer === "leave") connection.command("leave");
  else if (answer && isAllowed(answer)) connection.act(answer);
}

playback.onChange(arrange);
page.mountControls({
  hint: () => thinking.hint(),
  resign,
  press: (key) => results.press(key) || tutor.press(key),
});
sound.mountSwitch(byId("sound"));
board.onEvent((name) => sound.play(name));
board.onRefusal((refusal) => readSettings().guide && board.say(refusalText(refusal)));
mountGreeting(page);
mountCommentary(page);
mountMoveList(byId("moves"), page);
arrange();
