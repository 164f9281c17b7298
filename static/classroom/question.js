/** A position to answer, and the agent's ranking beside the votes. For the wall and students. */

import { button, html, isTaken, redrawer } from "../common/dom.js";
import { formatNumber, gettext, ngettext } from "../common/i18n.js";
import { row, table } from "../common/widgets.js";
import { goodMark, turnout, verdict, voteBar } from "./show.js";

/** @import { BoardDescriptor } from "../live/board.js" */
/** @import { Activity, Option, Question } from "./types.js" */

/** @typedef {Activity & {answered?: number, asked?: number}} Asking */

const [MOST_ROWS, ALWAYS_SHOWN] = [7, 3];

/** @param {Question} question */
function verdictOn({ ranking = [], answer }) {
  const best = gettext("The agent’s choice: %(move)s", { move: ranking[0].label });
  if (!answer) return verdict("none", gettext("No answer"), best);
  const own = ranking.find(({ action }) => action === answer.action);
  if (!own?.good) return verdict("wrong", gettext("Wrong"), best);
  return verdict("right", gettext("Right!"), own.rank > 1 ? best : answer.label);
}

/**
 * The best few and the most popular, with the rest summed up, since the wall cannot scroll.
 * @param {Ranked[]} ranking
 * @param {number} asked
 * @param {(shown: Ranked[], others: number) => HTMLElement} tableOf
 */
function classResult(ranking, asked, tableOf) {
  const sum = (/** @type {Ranked[]} */ some) => some.reduce((all, { votes = 0 }) => all + votes, 0);
  const left = ranking
    .slice(ALWAYS_SHOWN)
    .sort((one, other) => (other.votes ?? 0) - (one.votes ?? 0))
    .slice(MOST_ROWS - ALWAYS_SHOWN);
  const text = ngettext(
    "%(count)s of %(asked)s has found a good move",
    "%(count)s of %(asked)s have found a good move",
    sum(ranking.filter(({ good }) => good)),
    { asked },
  );
  const shown = ranking.filter((each) => !left.includes(each));
  return [html("p", { class: "cls-tally" }, text), tableOf(shown, sum(left))];
}

/**
 * @param {BoardDescriptor} game
 * @param {Question} first
 * @param {(action: string) => Promise<boolean>} [vote] missing on the wall
 */
export function questionScene(game, first, vote) {
  const [board, side] = [html("div", { class: "cls-board" }), html("div", { class: "stack" })];
  const aside = html("div", { class: "cls-aside stack" }, html("h2", {}, first.text), side);
  const judged = html("div", { class: "cls-judged" });
  const split = html("div", { class: "cls-split" }, board, aside);
  const element = html("div", { class: "cls-question" }, judged, split);
  const tile = game.mountTile(board, { seat: first.seat, send: vote && send });
  const [redraw, redrawVerdict] = [side, judged].map(redrawer);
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
      const { answered = 0, asked = 0, values } = activity;
      if (!ranking) return vote ? ownAnswer(question) : [turnout(answered, asked)];
      const choice = { shown: shown?.action ?? "", own: answer?.action, pick };
      if (vote) return [optionTable(ranking, values, choice)];
      return classResult(ranking, asked, (some, others) => optionTable(some, values, choice, others));
    });
    element.classList.toggle("revealed", Boolean(ranking));
    redrawVerdict([Boolean(ranking), answer], () => [vote && ranking && verdictOn(question)]);
  }

  document.addEventListener("keydown", function press(event) {
    if (!element.isConnected) document.removeEventListener("keydown", press);
    else if (vote && !isTaken(event) && tile.press?.(event)) event.preventDefault();
  });
  return { element, draw };
}

/** @typedef {Option & {rank?: number, votes?: number, good?: boolean}} Ranked */

/**
 * @param {Ranked[]} options best first
 * @param {Activity["values"]} values
 * @param {{shown: string, own?: string, pick: (option: Option) => void}} choice
 * @param {number} [others] the votes for options that are left out
 */
export function optionTable(options, { title, digits }, { shown, own, pick }, others = 0) {
  const most = Math.max(others, ...options.map(({ votes = 0 }) => votes));
  const hasVotes = options.some(({ votes }) => votes !== undefined);
  const rows = options.map((option, at) => {
    const name = html(
      "span",
      { class: "row" },
      button(`${option.rank ?? at + 1}. ${option.label}`, () => pick(option), "quiet small"),
      option.good && goodMark(),
      option.action === own && html("span", { class: "badge warm" }, gettext("yours")),
    );
    const cells = [
      formatNumber(option.value, digits),
      ...(hasVotes ? [voteBar(option, most)] : []),
    ];
    return row(name, cells, option.action === shown);
  });
  if (others) rows.push(row(gettext("Other moves"), ["", voteBar({ votes: others }, most)]));
  const headings = [gettext("The agent’s ranking"), title, ...(hasVotes ? [gettext("Votes")] : [])];
  return table(headings, rows, "cls-options");
}
