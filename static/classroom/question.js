/** A position to answer, and the agent's ranking beside the votes. For the wall and students. */

import { button, html, isTaken, redrawer } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";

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

/** @typedef {Option & {rank?: number, votes?: number, good?: boolean}} Ranked */

/**
 * @param {Ranked} option
 * @param {number} most
 */
function voteBar({ votes = 0, good }, most) {
  const bar = html("span", { class: good ? "good" : null });
  bar.style.setProperty("--share", String(votes / most));
  return html("span", { class: "cls-votes" }, bar, html("strong", {}, formatNumber(votes)));
}

/**
 * @param {Ranked[]} options best first
 * @param {Activity["values"]} values
 * @param {{shown: string, own?: string, pick: (option: Option) => void}} choice
 */
export function optionTable(options, { title, digits }, { shown, own, pick }) {
  const most = Math.max(1, ...options.map(({ votes = 0 }) => votes));
  const hasVotes = options.some(({ votes }) => votes !== undefined);
  const rows = options.map((option, at) => {
    const name = html(
      "span",
      { class: "row" },
      button(`${option.rank ?? at + 1}. ${option.label}`, () => pick(option), "quiet small"),
      option.good && html("span", { class: "badge accent" }, gettext("good")),
      option.action === own && html("span", { class: "badge warm" }, gettext("yours")),
    );
    const cells = [
      formatNumber(option.value, digits),
      ...(hasVotes ? [voteBar(option, most)] : []),
    ];
    return row(name, cells, option.action === shown);
  });
  const headings = [gettext("The agent’s ranking"), title, ...(hasVotes ? [gettext("Votes")] : [])];
  return table(headings, rows, "cls-options");
}
