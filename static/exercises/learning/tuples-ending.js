/** The student's n-tuple learner plays 2048 and learns for a minute, and then shows a game. */

import { mountChart } from "../../common/chart.js";
import { fill, html, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { sleep } from "../../common/motion.js";
import { loadStyles } from "../../common/styles.js";
import { mount as mountBoard } from "../../play/twenty48/board.js";
import { SLICE_SECONDS, Training } from "./training.js";

/** @import { EndingOptions } from "../types.js" */
/** @import { TuplesFrame } from "./types.js" */

const STYLES = ["play/twenty48/board.css", "common/chart.css", "exercises/learning/learning.css"];
const LEARNING_MILLISECONDS = 60_000;
const MOVE_MILLISECONDS = 70;
/** Single scores differ too much to show a trend. */
const [MEAN_OF_GAMES, GAMES_A_POINT] = [50, 5];

/**
 * @param {HTMLElement} element
 * @param {EndingOptions} options
 */
export async function mount(element, { call }) {
  await Promise.all(STYLES.map(loadStyles));
  const [square, curve] = [html("div"), html("figure")];
  const [status, gameStatus] = [html("p", { class: "learning-status" }), html("figcaption", { class: "small" })];
  const title = gettext("Mean score of the last %(count)s games", { count: MEAN_OF_GAMES });
  curve.append(html("figcaption", { class: "small" }, title));
  const board = mountBoard(square);
  const drawCurve = mountChart(curve, { title, across: gettext("Games"), reaches: 4000 });
  /** @type {number[]} */
  let scores = [];
  /** @type {number[][]} */
  let points = [];
  /** When the current minute of learning ends; 0 while none is under way. */
  let due = 0;

  /** @param {number} score */
  const showScore = (score) => setText(gameStatus, gettext("Score %(score)s", { score: formatNumber(score) }));

  function begin() {
    [scores, points, due] = [[], [], 0];
    board.show({ cells: Array(16).fill(0) });
    drawCurve([]);
    showScore(0);
    setText(status, "");
  }

  /** @param {TuplesFrame} frame */
  async function show(frame) {
    for (const score of frame.scores) {
      if (scores.push(score) % GAMES_A_POINT) continue;
      const recent = scores.slice(-MEAN_OF_GAMES);
      points.push([scores.length, recent.reduce((sum, each) => sum + each) / recent.length]);
    }
    board.show(frame);
    showScore(frame.score);
    drawCurve([{ label: "", points }]);
    due ||= performance.now() + LEARNING_MILLISECONDS;
    const seconds = Math.max(0, Math.ceil((due - performance.now()) / 1000));
    setText(status, `${progressText()} ${gettext("It learns for another %(seconds)s s.", { seconds })}`);
    if (!seconds) training.pause();
  }

  function progressText() {
    if (!points.length) return "";
    const [games, mean] = points[points.length - 1].map((each) => formatNumber(each));
    return gettext("After %(games)s games it scores about %(mean)s.", { games, mean });
  }

  async function play() {
    due = 0;
    setText(status, `${progressText()} ${gettext("It is showing you a game.")}`);
    /** @type {[string, number[], number][] | null} */
    const moves = await call({ call: "play" }, SLICE_SECONDS);
    for (const [action, cells, score] of moves ?? []) {
      if (!training.isResting) return;
      board.animate({ cells, last: { action } }, MOVE_MILLISECONDS);
      showScore(score);
      await sleep(MOVE_MILLISECONDS);
    }
    setText(status, progressText());
  }

  const training = new Training(call, { begin, show, rest: play }, gettext("Let it play"));
  element.classList.add("stack", "learning");
  fill(element, training.element, html("div", { class: "learning-game" }, html("figure", {}, gameStatus, square), curve), status);
  begin();
  return { close: () => training.close() };
}
