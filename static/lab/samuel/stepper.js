/** Steps through one alpha-beta search. At its last step it follows the newest coefficients. */

import { mount as mountBoard } from "../../play/boards/checkers/board.js";
import { button, fill, html, iconButton, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { tell, windowText } from "./story.js";
import { drawTree } from "./tree.js";

/** @import { Search } from "./story.js" */

export function makeStepper() {
  const [square, tree] = ["samuel-board", "samuel-tree"].map((name) =>
    html("div", { class: name }),
  );
  const board = mountBoard(square);
  const caption = html("p", { class: "samuel-caption" });
  const bounds = html("p", { class: "samuel-window small" });
  const slider = html("input", {
    type: "range",
    min: 0,
    "aria-label": gettext("Step of the search"),
  });
  /** @type {ReturnType<typeof tell> | null} */
  let story = null;
  let at = 0;

  /** @param {number} step */
  function goTo(step) {
    if (!story) return;
    const last = story.steps.length - 1;
    at = Math.max(0, Math.min(step, last));
    const { node, text, isCut } = story.steps[at];
    board.show({ cells: node.cells, last: node.move, turn: node.ply % 2, plies: 0, ending: null });
    if (at === last) board.sketch([story.best]);
    fill(tree, drawTree(story.root, at, node));
    setText(caption, text);
    setText(bounds, windowText(node, at));
    caption.classList.toggle("cut", Boolean(isCut));
    caption.ariaLive = at === last ? "off" : "polite";
    Object.assign(slider, { max: last, value: at });
  }

  const isAtEnd = () => !story || at === story.steps.length - 1;

  function toNextCutOff() {
    const from = isAtEnd() ? 0 : at;
    const next = story?.steps.findIndex(({ isCut }, step) => isCut && step > from) ?? -1;
    goTo(next < 0 ? Infinity : next);
  }

  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
  const controls = html(
    "div",
    { class: "row" },
    iconButton("first", gettext("To the start"), () => goTo(0)),
    iconButton("previous", gettext("Previous step"), () => goTo(at - 1)),
    iconButton("next", gettext("Next step"), () => goTo(isAtEnd() ? 0 : at + 1), "primary"),
    button(gettext("Next cut-off"), toNextCutOff),
    slider,
  );
  const legend = gettext(
    "Every score is Red’s lead, in men. A cut-off comes when α reaches β. A dot has the colour of the side to move, and a cross is a move that was cut off. Past three plies, only captures are followed.",
  );
  const element = html(
    "section",
    { class: "samuel-search" },
    html("h3", {}, gettext("One search, step by step")),
    square,
    html(
      "div",
      { class: "stack" },
      tree,
      controls,
      bounds,
      caption,
      html("p", { class: "muted small" }, legend),
    ),
  );

  return {
    element,
    /** @param {Search} search */
    show(search) {
      if (!isAtEnd()) return;
      story = tell(search);
      goTo(Infinity);
    },
  };
}
