/** One bot's place in a show: its board, its score and its thinking. */

import { html } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { mount } from "../board.js";
import { mountScores, mountThinking, slideTime } from "../panels.js";

/** @import { Decision } from "../../../live/protocol.js" */
/** @import { Lane, ShowFrame, Shown } from "./types.js" */

export const SLOWEST_WITHOUT_ARROW = 0.2;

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

/** The page puts its `stage`, `scores` and `thinking` where it wants them. */
export function makeLane() {
  const [boardElement, scores, thinking] = [html("div"), html("dl"), html("div")];
  const board = mount(boardElement);
  const drawThinking = mountThinking(thinking);
  const drawScores = mountScores(scores, { score: gettext("Score"), moves: gettext("Moves") });
  const over = html("p", { class: "t48-banner", hidden: true }, gettext("No moves left"));
  const stage = html("div", { class: "t48-stage" }, boardElement, over);
  /** @type {Shown | null} */
  let shown = null;

  /**
   * @param {Shown} view
   * @param {number} duration of a slide
   * @param {Decision | null} decision
   * @param {string | null} [pointed] the coming move, if there is time to see it on the board
   */
  function draw(view, duration, decision, pointed) {
    const isNext = view.moves === (shown?.moves ?? NaN) + 1;
    if (isNext) board.animate(view, duration);
    else if (String(view.cells) !== String(shown?.cells)) board.show(view);
    shown = view;
    board.point(pointed);
    drawScores(view);
    drawThinking(decision);
    over.hidden = !view.over;
  }

  /**
   * @param {Lane} lane
   * @param {ShowFrame} frame
   */
  function drawLive({ view, decision }, { paused, pace, skipping_to: skips }) {
    const isSlow = !skips && (paused || pace >= SLOWEST_WITHOUT_ARROW);
    draw(view, slideTime(paused ? 1 : pace), decision, isSlow ? decision?.action : null);
  }
  return { board, boardElement, stage, scores, thinking, draw, drawLive, shown: () => shown };
}
