/** The student's search plays Connect Four against its author, and shows the value of each column. */

import "../../bots/kits/rules/connect-four.js";
import { announce, button, fill, html, isTaken, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { loadBoard } from "../../live/load-board.js";

/** @import { AskBot, Choice } from "../types.js" */

const { rules } = Reflect.get(globalThis, "kit");
const COLUMNS = rules.legalActions(rules.start());

/**
 * One cell under each column.
 * @param {Choice | null} choice
 */
function drawValues(choice) {
  return COLUMNS.map((/** @type {string} */ column) => {
    const value = choice?.candidates[column];
    const figure = value === undefined ? "–" : formatNumber(value, Math.abs(value) >= 10 || Number.isInteger(value) ? 0 : 2);
    const name = html("span", { class: "visually-hidden" }, `${column}: `);
    return html("li", { class: column === choice?.action && "chosen" }, name, figure);
  });
}

/**
 * @param {HTMLElement} element
 * @param {AskBot} ask
 */
export async function mount(element, ask) {
  const game = await loadBoard("play/boards/file#connect-four");
  const room = html("div");
  const keys = gettext("Board. The arrow keys go through your choices, Enter takes one, and Escape starts again.");
  const frame = html("div", { class: "ending-board", tabindex: 0, role: "group", "aria-label": keys }, room);
  const values = html("ol", { class: "ending-columns plain-list", "aria-label": gettext("Your code’s values") });
  const [status, thought] = [html("p", { class: "ending-status" }), html("p", { class: "muted small" })];
  const board = game.mount(room, play);
  /** @type {string[]} Each game has a list of its own, by which a late answer is recognised. */
  let history = [];
  let [state, person] = [rules.start(), 0];

  function view() {
    const [turn, last] = [rules.actor(state), history.at(-1) ?? null];
    const facts = { turn, last, plies: history.length, last_actor: (history.length + 1) % 2, facts: [] };
    return { ...rules.view(state), ...facts };
  }

  /** @param {string} text */
  function say(text) {
    setText(status, text);
    announce(text);
  }

  /** @param {string} action */
  async function play(action) {
    const own = history;
    state = rules.apply(state, action);
    history.push(action);
    await board.animate(view(), { haste: 1 });
    if (own === history) goOn();
  }

  async function goOn() {
    const [own, seat, actions] = [history, rules.actor(state), rules.legalActions(state)];
    if (seat === null) {
      const { winner } = rules.outcome(state);
      if (winner === null) return say(gettext("It is a draw."));
      return say(winner === person ? gettext("You have beaten your code.") : gettext("Your code has won."));
    }
    if (seat === person) {
      board.offer({ actions });
      return say(gettext("Your move."));
    }
    setText(status, gettext("Your code is thinking…"));
    const turn = { seat, view: rules.view(state), scores: rules.scores(state), actions, results: [], since: 0, history };
    const choice = await (asking = asking.then(() => (own === history ? ask(JSON.stringify(turn)) : null)));
    if (own !== history) return;
    if (!choice) return setText(status, gettext("Stopped."));
    const facts = { column: choice.action, seconds: formatNumber(choice.seconds, 2) };
    fill(values, ...drawValues(choice));
    setText(thought, gettext("It gave the columns these values, and chose column %(column)s in %(seconds)s s.", facts));
    announce(thought.textContent ?? "");
    play(choice.action);
  }

  /** @param {number} seat the person's */
  function begin(seat) {
    [history, state, person] = [[], rules.start(), seat];
    board.show(view());
    fill(values, ...drawValues(null));
    setText(thought, gettext("Its value for each column appears here."));
    goOn();
  }

  /** @type {Promise<Choice | null>} The sandbox takes one question at a time. */
  let asking = Promise.resolve(null);
  frame.style.setProperty("--shape", String(game.shape));
  frame.addEventListener("keydown", (event) => isTaken(event) || (board.press(event.key) && event.preventDefault()));
  const starts = [button(gettext("New game"), () => begin(0), "small"), button(gettext("Let it begin"), () => begin(1), "small")];
  fill(
    element,
    html("div", { class: "row spread" }, status, html("div", { class: "row" }, ...starts)),
    html("div", { class: "ending-four" }, frame, values),
    thought,
  );
  begin(0);
  return { close: () => void (history = []) };
}
