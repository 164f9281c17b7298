/** A lesson for one. The browser keeps the place and the answers. */

import { button, byId, fill, html, isTaken, readJson, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { createStep, linkButton } from "./step.js";
import { verdictOn } from "./verdict.js";

/** @import { StepAlone } from "./types.js" */

/** @type {Record<string, number>} */
const KEYS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** @type {StepAlone[]} */
const steps = readJson("steps");
const stage = byId("lesson");
// An edited file has other steps, and so starts afresh.
const key = `lesson ${location.pathname} ${stage.dataset.edition}`;
/** @type {{number: number, answers: Record<number, number>}} */
let progress = JSON.parse(localStorage.getItem(key) ?? "null") ?? { number: 0, answers: {} };
/** @type {ReturnType<typeof createStep> | null} */
let shown = null;
let beat = 0;

const save = () => localStorage.setItem(key, JSON.stringify(progress));

/** @param {StepAlone | undefined} step */
const beatsOf = (step) => (step?.choices.length ? 0 : (step?.exhibit?.beats ?? 0));

function draw() {
  const choice = progress.answers[progress.number] ?? null;
  const moment = { beat, choice, reveal: choice === null ? null : steps[progress.number].solution };
  shown?.draw(moment);
  if (shown) fill(shown.above, verdictOn(steps[progress.number], moment));
}

/** @param {number} choice */
function choose(choice) {
  progress.answers[progress.number] = choice;
  save();
  draw();
  scrollTo(0, 0);
}

function ending() {
  const quiz = [...steps.entries()].filter(([, { kind }]) => kind === "quiz");
  const right = quiz.filter(([at, { solution }]) => progress.answers[at] === solution.answer);
  const score = { right: right.length, all: quiz.length };
  const again = () => {
    progress = { number: 0, answers: {} };
    goTo(0);
  };
  return html(
    "div",
    { class: "lesson-ending stack roomy" },
    html("h2", {}, gettext("You have finished the lesson")),
    quiz.length > 0 && html("p", {}, gettext("Exit quiz: %(right)s of %(all)s right", score)),
    html(
      "div",
      { class: "row centred" },
      html("a", { class: "button primary", href: stage.dataset.more }, gettext("More lessons")),
      button(gettext("Start again"), again),
    ),
  );
}

/**
 * @param {number} number one past the last step is the ending
 * @param {number} [firstBeat]
 */
function goTo(number, firstBeat = 0) {
  const step = steps[number];
  [progress.number, beat] = [number, firstBeat];
  save();
  shown?.close();
  shown = step ? createStep(step, { place: "alone", choose }) : null;
  fill(stage, shown?.element ?? ending());
  if (shown && step.link) fill(shown.below, linkButton(step.link, gettext("Open it in a new tab")));
  draw();
  const place = { number: Math.min(number + 1, steps.length), all: steps.length };
  setText(byId("place"), gettext("Step %(number)s of %(all)s", place));
  byId("progress").setAttribute("value", String(number));
  byId("back").toggleAttribute("disabled", number === 0 && !beatsOf(step));
  byId("next").toggleAttribute("disabled", !step);
  scrollTo(0, 0);
}

/** @param {number} by */
function move(by) {
  const number = progress.number + by;
  if (beat + by >= 0 && beat + by <= beatsOf(steps[progress.number])) {
    beat += by;
    draw();
  } else if (number >= 0 && number <= steps.length) {
    goTo(number, by < 0 ? beatsOf(steps[number]) : 0);
  }
}

byId("back").addEventListener("click", () => move(-1));
byId("next").addEventListener("click", () => move(1));
// On the window, so that an exhibit which uses the arrow keys has them first.
addEventListener("keydown", (event) => {
  if (!(event.key in KEYS) || isTaken(event)) return;
  event.preventDefault();
  move(KEYS[event.key]);
});
goTo(progress.number);
