/** Your move: a position to answer, and then the votes. For the wall and for students. */

import { button, html, isTaken, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { optionTable } from "./options.js";

/** @import { BoardDescriptor } from "../live/board.js" */
/** @import { Activity, Option, Question } from "./types.js" */
/** @typedef {Activity & {answered?: number, asked?: number}} Asking */

/** @param {Asking} activity */
function turnout({ answered = 0, asked = 0 }) {
  return [
    html(
      "p",
      { class: "cls-turnout" },
      gettext("%(answered)s of %(asked)s have answered", { answered, asked }),
    ),
    html("progress", { value: answered, max: Math.max(1, asked), "aria-hidden": "true" }),
  ];
}

/**
 * @param {BoardDescriptor} game
 * @param {Question} first
 * @param {(action: string) => Promise<boolean>} [vote] missing on the wall
 */
export function questionScene(game, first, vote) {
  const [board, side] = [html("div", { class: "cls-board" }), html("div", { class: "stack" })];
  const aside = html("div", { class: "cls-aside stack" }, html("h2", {}, first.text), side);
  const element = html("div", { class: "cls-split" }, board, aside);
  const tile = game.mountTile(board, { seat: first.seat, send: vote && send });
  const redraw = redrawer(side);
  /** @type {Asking | null} */
  let latest = null;
  /** @type {Option | null} */
  let picked = null;
  let [changing, sending, marked] = [false, false, ""];

  /** @param {string} action */
  async function send(action) {
    sending = true;
    draw(latest);
    await vote?.(action);
    sending = changing = false;
    draw(latest);
  }

  /** @param {Question} question */
  function ownAnswer({ answer }) {
    if (sending) return [html("p", { class: "muted" }, gettext("Sending…"))];
    if (!answer || changing)
      return [html("p", { class: "muted" }, gettext("Answer on the board."))];
    const change = () => {
      changing = true;
      draw(latest);
    };
    const text = gettext("Your answer: %(move)s", { move: answer.label });
    return [html("p", { role: "status" }, text), button(gettext("Change it"), change)];
  }

  /** @param {Option} option */
  function pick(option) {
    picked = option;
    draw(latest);
  }

  /** @param {Question} question */
  function drawBoard({ ranking, answer, legal }) {
    const isOpen = Boolean(legal) && !sending && (!answer || changing);
    const shown = isOpen || sending ? null : (picked ?? ranking?.[0] ?? answer);
    // Drawing a mark takes back a move in progress, so it is drawn only when it changes.
    const mark = `${isOpen} ${shown?.action}`;
    if (marked !== mark) {
      tile.show(first.view);
      tile.offer?.(isOpen ? legal : null);
      tile.mark(shown?.mark ?? null);
      marked = mark;
    }
    return shown;
  }

  /** @param {Asking | null} activity */
  function draw(activity) {
    latest = activity;
    if (!activity?.question) return;
    const { question } = activity;
    const { ranking, answer } = question;
    const shown = drawBoard(question);
    redraw([marked, sending, ranking, activity.answered, activity.asked], () => {
      if (!ranking) return vote ? ownAnswer(question) : turnout(activity);
      const choice = { shown: shown?.action ?? "", own: answer?.action, pick };
      return [optionTable(ranking, activity.values, choice)];
    });
  }

  document.addEventListener("keydown", function press(event) {
    if (!element.isConnected) document.removeEventListener("keydown", press);
    else if (vote && !isTaken(event) && tile.press?.(event)) event.preventDefault();
  });
  return { element, draw };
}
