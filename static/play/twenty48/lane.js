/** One bot's place in a show: its board, its score and its thinking. */

import { html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { mount } from "./board.js";
import { mountScores, mountThinking } from "./panels.js";

/** @import { Lane } from "./types.js" */

/**
 * A bot's name, in a race with the mark of its line in the chart.
 * @param {string} name
 * @param {number | null} index
 */
export function markedName(name, index) {
  const attributes = { class: "series-mark", "data-series": index };
  const mark = index !== null && html("span", attributes, String(index + 1));
  return html("span", { class: "t48-name" }, mark, name);
}

/**
 * @param {string} name
 * @param {number | null} index in a race
 */
export function makeLane(name, index) {
  const [boardElement, scores, thinking] = [html("div"), html("dl"), html("div")];
  const board = mount(boardElement);
  const drawThinking = mountThinking(thinking);
  const drawScores = mountScores(scores, { score: gettext("Score"), moves: gettext("Moves") });
  const over = html("p", { class: "t48-banner", hidden: true }, gettext("No moves left"));
  const element = html(
    "section",
    { class: "t48-lane", "aria-label": name },
    html("h2", {}, markedName(name, index)),
    scores,
    html("div", { class: "t48-stage" }, boardElement, over),
    thinking,
  );

  /**
   * @param {Lane} lane
   * @param {number} duration of a slide
   * @param {boolean} points whether there is time to see the coming move on the board
   */
  function draw({ view, decision }, duration, points) {
    board.animate(view, duration);
    board.point(points ? decision?.action : null);
    drawScores(view);
    drawThinking(decision);
    over.hidden = !view.over;
  }
  return { element, draw };
}
