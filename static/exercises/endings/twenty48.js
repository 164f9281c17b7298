/** The student's code plays 2048, beside the scores of two simple ways to play. */

import { announce, button, fill, html, setText } from "../../common/dom.js";
import { formatNumber, gettext, ngettext } from "../../common/i18n.js";
import { sleep } from "../../common/motion.js";
import { row, table } from "../../common/widgets.js";
import { loadBoard } from "../../live/load-board.js";
import { arrow, directionName } from "../../play/twenty48/art.js";
import { DIRECTIONS, isDirection } from "../../play/twenty48/slide.js";
import { Game, SIZE, meanScore, mostPoints, randomMove } from "./twenty48-game.js";

/** @import { AskBot, Choice } from "../types.js" */

const [WATCHED_MILLISECONDS, FRAME_MILLISECONDS] = [160, 40];
const RIVALS_GAMES = 30;

/** @type {number[][]} The scores of the code that was mounted last, and of that before it. */
let [scores, earlier] = [[], []];
/** @type {[name: string, mean: number, games: number][] | null} */
let rivals = null;

/** @param {Choice | null} choice */
function drawValues(choice) {
  return DIRECTIONS.map((direction) => {
    const value = choice?.candidates[direction];
    const figure = value === undefined ? "–" : formatNumber(value, 0, { maximumFractionDigits: Math.abs(value) < 100 ? 2 : 0 });
    const name = html("span", { class: "visually-hidden" }, directionName(direction));
    return html("li", { class: direction === choice?.action && "chosen" }, arrow(direction), name, figure);
  });
}

function drawScores() {
  rivals ??= [
    [gettext("Most points at once"), meanScore(mostPoints, RIVALS_GAMES), RIVALS_GAMES],
    [gettext("Random moves"), meanScore(randomMove, RIVALS_GAMES), RIVALS_GAMES],
  ];
  /** @type {(name: string, all: number[]) => [string, number, number]} */
  const own = (name, all) => [name, all.reduce((sum, each) => sum + each, 0) / all.length, all.length];
  const lines = [own(gettext("Your code"), scores), ...(earlier.length ? [own(gettext("Your code before"), earlier)] : []), ...rivals];
  const rows = lines.map(([name, mean, games], at) => row(name, [games ? formatNumber(mean) : "–", formatNumber(games)], !at));
  return table([gettext("Player"), gettext("Mean score"), gettext("Games")], rows);
}

/**
 * @param {HTMLElement} element
 * @param {AskBot} ask
 */
export async function mount(element, ask) {
  const room = html("div");
  const tile = (await loadBoard("play/twenty48")).mountTile(room, { large: true });
  const values = html("ul", { class: "ending-ways plain-list", "aria-label": gettext("Your code’s values") });
  const [score, moves, results] = [html("strong"), html("span", { class: "muted small" }), html("div")];
  const fast = html("input", { type: "checkbox" });
  const control = button("", () => (isWanted ? pause() : play()), "primary small");
  let [game, isWanted, isPlaying] = [new Game(), false, false];

  /** @param {Choice | null} choice */
  function draw(choice) {
    tile.show({ cells: game.cells, last: choice && { action: choice.action } });
    setText(score, gettext("Score: %(score)s", { score: formatNumber(game.score) }));
    setText(moves, ngettext("%(count)s move", "%(count)s moves", game.moves));
    fill(values, ...drawValues(choice));
  }

  function pause() {
    isWanted = false;
    setText(control, game.isOver ? gettext("Play again") : gettext("Let it play"));
  }

  async function play() {
    isWanted = true;
    setText(control, gettext("Pause"));
    if (isPlaying) return;
    if (game.isOver) game = new Game();
    isPlaying = true;
    for (let drawn = 0; isWanted && !game.isOver; ) {
      const paced = !fast.checked && sleep(WATCHED_MILLISECONDS);
      const rows = Array.from({ length: SIZE }, (_, at) => game.cells.slice(SIZE * at, SIZE * (at + 1)));
      const choice = await ask(JSON.stringify(rows));
      if (!choice || !isDirection(choice.action) || !game.play(choice.action)) break;
      if (paced || game.isOver || !isWanted || performance.now() - drawn > FRAME_MILLISECONDS) {
        draw(choice);
        drawn = performance.now();
      }
      await paced;
    }
    isPlaying = false;
    pause();
    if (!game.isOver) return;
    scores.push(game.score);
    fill(results, drawScores());
    announce(score.textContent ?? "");
  }

  if (scores.length) [scores, earlier] = [[], scores];
  fill(
    element,
    html("div", { class: "row" }, control, html("label", { class: "check small" }, fast, gettext("As fast as it can"))),
    html(
      "div",
      { class: "ending-beside" },
      html("div", { class: "ending-board" }, room),
      html("div", { class: "stack" }, html("p", { class: "row spread" }, score, moves), values, results),
    ),
  );
  fill(results, drawScores());
  draw(null);
  pause();
  return { close: pause };
}
