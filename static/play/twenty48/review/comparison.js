/** One move: the board before it, each direction's danger, and its result beside another's. */

import { byId, fill, html, setText } from "../../../common/dom.js";
import { formatNumber, gettext } from "../../../common/i18n.js";
import { arrow, directionName } from "../art.js";
import { mount } from "../board.js";
import { DIRECTIONS, slide } from "../slide.js";
import { rankedDirections } from "./moves.js";
import { dangerText, gradeBadge, verdictText } from "./wording.js";

/** @import { Direction } from "../types.js" */
/** @import { Move } from "./moves.js" */

const SLIDE_MILLISECONDS = 260;

/** @param {HTMLElement} figure with a caption and a place for the board */
function mountResult(figure) {
  const [caption, place] = /** @type {HTMLElement[]} */ ([...figure.children]);
  const board = mount(place);

  /**
   * @param {Move} move
   * @param {Direction | undefined} direction
   * @param {string} title
   * @param {boolean} slides whether the tiles are seen to move
   */
  return ({ cells }, direction, title, slides) => {
    figure.classList.toggle("unused", !direction);
    if (!direction) return;
    fill(caption, `${title}: `, html("b", {}, directionName(direction)));
    board.show({ cells: slides ? cells : (slide(cells, direction)?.cells ?? cells) });
    if (slides) board.slide(direction, SLIDE_MILLISECONDS);
    board.point(direction);
  };
}

/** @returns {(move: Move, slides: boolean) => void} draws */
export function mountComparison() {
  const board = mount(byId("board"));
  const [showPlayed, showOther] = [mountResult(byId("played")), mountResult(byId("other"))];
  const ways = DIRECTIONS.map(() => html("button", { type: "button" }));
  /** @type {Move} */
  let shown;
  fill(byId("ways"), html("p", { class: "muted" }, gettext("Danger")), ...ways);

  /**
   * @param {Direction | undefined} direction
   * @param {boolean} slides
   */
  function compareWith(direction, slides) {
    const isBetter = direction && shown.dangers[direction] < shown.dangers[shown.played];
    byId("other").classList.toggle("better", Boolean(isBetter));
    showOther(shown, direction, isBetter ? gettext("Better") : gettext("Instead"), slides);
    ways.forEach((way, at) => (way.ariaPressed = String(DIRECTIONS[at] === direction)));
  }

  ways.forEach((way, at) =>
    way.addEventListener("click", () => {
      if (DIRECTIONS[at] === shown.played) showPlayed(shown, shown.played, gettext("Played"), true);
      else compareWith(DIRECTIONS[at], true);
    }),
  );

  return (move, slides) => {
    const { number, cells, played, dangers, grade = "" } = (shown = move);
    const ranked = rankedDirections(move);
    setText(byId("move"), gettext("Before move %(number)s", { number: formatNumber(number) }));
    board.show({ cells });
    DIRECTIONS.forEach((direction, at) => {
      const isLegal = direction in dangers;
      ways[at].disabled = !isLegal;
      ways[at].classList.toggle("played", direction === played);
      ways[at].classList.toggle("best", direction === ranked[0]);
      const danger = html("b", {}, isLegal ? dangerText(dangers[direction]) : "–");
      fill(ways[at], arrow(direction), html("span", {}, directionName(direction)), danger);
    });
    byId("review").dataset.grade = grade;
    showPlayed(move, played, gettext("Played"), slides);
    compareWith(ranked.find((direction) => direction !== played), slides);
    fill(byId("verdict"), gradeBadge(move), " ", verdictText(move));
  };
}
