/** What only the host sees of a lesson: the notes, the answer and the list of steps. */

import { mayEnd } from "../classroom/toolbar.js";
import { confirmed } from "../common/dialog.js";
import { button, html, redrawer } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { LETTERS, prose } from "./step.js";

/** @import { Command, HostFrame } from "../classroom/types.js" */
/** @import { HostLesson } from "./types.js" */

// A wide screen may be on the projector, so there the notes stay folded until the host asks.
let isUnfolded = matchMedia("(max-width: 56rem)").matches;

/** @param {HostLesson} lesson */
function notesAndAnswer({ step, private: { notes: text, solution } }) {
  const { answer, why } = solution;
  const right = answer !== null && `✓ ${LETTERS[answer]}: ${step.choices[answer]}`;
  const details = html(
    "details",
    { open: isUnfolded },
    html("summary", {}, gettext("Notes and answer, for your eyes only")),
    html(
      "div",
      { class: "stack" },
      right && html("p", {}, html("strong", {}, right)),
      right && prose(why),
      prose(text),
    ),
  );
  details.addEventListener("toggle", () => (isUnfolded = details.open));
  return details;
}

/**
 * @param {HostFrame & {lesson: HostLesson}} first
 * @param {Command} command
 */
export function notes(first, command) {
  const element = html("div", { class: "lesson-notes stack" });
  const redraw = redrawer(element);
  let latest = first;

  /** @param {number} number */
  async function goTo(number) {
    if (await mayEnd(latest.activity)) command("lesson.go", number);
  }

  async function finish() {
    const text = gettext("The answers so far stay in the results. It cannot be continued.");
    if (await confirmed(gettext("End the lesson?"), text, gettext("End it"))) command("lesson.finish");
  }

  /** @param {HostLesson} lesson */
  function listOfSteps({ number, private: { steps } }) {
    const items = steps.map((title, at) => {
      const item = button(title, () => goTo(at), "quiet small");
      if (at === number) item.setAttribute("aria-current", "step");
      return html("li", {}, item);
    });
    const summary = html("summary", {}, gettext("Go to another step"));
    return html("details", {}, summary, html("ol", {}, ...items));
  }

  /** @param {typeof first} frame */
  function draw(frame) {
    const { lesson } = (latest = frame);
    const { steps, minutes_before: minutes } = lesson.private;
    const [minute, title] = [formatNumber(Math.floor(minutes)), steps[lesson.number + 1]];
    redraw(lesson.number, () => [
      html("p", { class: "eyebrow" }, gettext("Planned for minute %(minute)s", { minute })),
      html("h3", {}, lesson.step.title),
      notesAndAnswer(lesson),
      title && html("p", { class: "muted" }, gettext("Then: %(title)s", { title })),
      listOfSteps(lesson),
      button(gettext("End the lesson"), finish, "small"),
    ]);
  }

  return { element, draw };
}
