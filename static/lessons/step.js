/** One step, as the wall, a phone and someone alone see it. */

import { html, icon, redrawer } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { createFigure } from "./figure.js";

/** @import { ExhibitSetting, Moment, Step } from "./types.js" */

const LONG_TEXT = 200;
export const LETTERS = "ABCD";

/**
 * The server has made this from Markdown, in which all HTML stays text.
 * @param {string} markup
 */
export function prose(markup) {
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  for (const link of body.querySelectorAll("a")) link.target = "_blank";
  return html("div", { class: "lesson-prose" }, ...body.childNodes);
}

/**
 * @param {string} url
 * @param {string} label
 */
export function linkButton(url, label) {
  return html("a", { class: "button primary large", href: url, target: "_blank" }, label);
}

/** @param {Step["kind"]} kind */
function labelOf(kind) {
  return {
    explain: "",
    try: gettext("Try it"),
    together: gettext("All together"),
    game: gettext("Time to play"),
    vote: gettext("What do you think?"),
    question: gettext("Question"),
    quiz: gettext("Exit quiz"),
  }[kind];
}

/**
 * @param {string} label
 * @param {number} index
 * @param {Moment} moment
 * @param {(choice: number) => void} [choose] missing on the wall
 */
function choiceTile(label, index, { reveal, choice }, choose) {
  const isRight = reveal?.answer === index;
  const isWrong = reveal !== null && reveal.answer !== null && !isRight;
  const mark = isRight ? ["✓", gettext("right")] : isWrong && choice === index && ["✗", gettext("wrong")];
  const tile = html(
    choose ? "button" : "div",
    { class: "lesson-choice", "data-right": isRight, "data-wrong": isWrong },
    html("b", {}, LETTERS[index]),
    html("span", {}, label),
    mark && html("i", { role: "img", "aria-label": mark[1] }, mark[0]),
    reveal?.votes && html("strong", {}, icon("people"), formatNumber(reveal.votes[index])),
  );
  if (reveal?.votes) {
    tile.style.setProperty("--share", String(reveal.votes[index] / Math.max(1, ...reveal.votes)));
  }
  if (choose) {
    tile.setAttribute("aria-pressed", String(choice === index));
    tile.toggleAttribute("disabled", Boolean(reveal));
    tile.addEventListener("click", () => choose(index));
  }
  return tile;
}

/**
 * `above` and `below` are for what only one place shows.
 * @param {Step} step
 * @param {Omit<ExhibitSetting, "options"> & {choose?: (choice: number) => void}} setting
 */
export function createStep(step, { choose, ...setting }) {
  const figure = createFigure(step, setting);
  const label = labelOf(step.kind);
  const [above, below] = [html("div"), html("div", { class: "lesson-below" })];
  const words = html("div", { class: "lesson-words" });
  const choices = html("div", { class: "lesson-choices", hidden: !step.choices.length });
  const layout = step.choices.length ? "question" : step.exhibit ? "exhibit" : "slide";
  const element = html(
    "article",
    { class: "lesson-step", "data-place": setting.place, "data-layout": layout },
    above,
    html("header", {}, label && html("p", {}, label), html("h2", {}, step.title)),
    words,
    figure?.element,
    choices,
    below,
  );
  element.classList.toggle("with-figure", Boolean(figure));
  const [redrawWords, redrawChoices] = [redrawer(words), redrawer(choices)];

  /** @param {Moment} moment */
  function draw(moment) {
    const { reveal, choice } = moment;
    const hadFocus = choices.contains(document.activeElement);
    const text = reveal?.why || step.text;
    redrawWords(text, () => [text && prose(text)]);
    words.classList.toggle("long", (words.textContent ?? "").length > LONG_TEXT);
    redrawChoices([reveal, choice], () =>
      step.choices.map((each, index) => choiceTile(each, index, moment, choose)),
    );
    if (hadFocus) /** @type {HTMLElement} */ (choices.children[choice ?? 0]).focus();
    figure?.draw(moment);
  }

  return { element, above, below, draw, close: () => figure?.close() };
}
