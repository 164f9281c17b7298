/** A room's lesson on the wall and on a student's phone, and the host's notes. */

import { turnout } from "../classroom/show.js";
import { isHere } from "../classroom/students.js";
import { html, redrawer } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { notes } from "./notes.js";
import { createStep, linkButton } from "./step.js";
import { verdictOn } from "./verdict.js";

/** @import { Command, HostFrame, StudentFrame } from "../classroom/types.js" */
/** @import { HostLesson, Lesson, StudentLesson } from "./types.js" */

/**
 * @param {Lesson} lesson
 * @param {Command} command
 */
function senderFor({ step, number }, command) {
  if (step.kind !== "together") return undefined;
  return (/** @type {unknown} */ value) => command("lesson.act", { step: number, value });
}

/**
 * @param {HostFrame & {lesson: HostLesson}} first
 * @param {Command} command
 */
function wall(first, command) {
  const { step, link } = first.lesson;
  const shown = createStep(step, { place: "wall", send: senderFor(first.lesson, command) });
  const redraw = redrawer(shown.below);
  // Only the console has the wall's sound, and phones load this file too.
  const play = async (/** @type {string} */ tune) =>
    (await import("../classroom/wall-sound.js")).play(tune);
  let before = first.lesson;
  return {
    ...shown,
    tune: step.choices.length && !before.reveal ? "question" : undefined,
    /** @param {typeof first} frame */
    draw({ lesson, students }) {
      const { answered, reveal } = lesson;
      const asked = Math.max(answered, students.filter(isHere).length);
      const isAsking = step.choices.length > 0 && !reveal;
      if (reveal && !before.reveal) play("reveal");
      else if (answered > before.answered) play("vote");
      before = lesson;
      shown.draw(lesson);
      redraw(isAsking && [answered, asked], () => [
        isAsking && turnout(answered, asked),
        link && linkButton(link, gettext("Open it in a new tab")),
      ]);
    },
  };
}

/**
 * @param {StudentFrame & {lesson: StudentLesson}} first
 * @param {Command} command
 */
function phone(first, command) {
  const { step, number, url, is_on_wall: isOnWall } = first.lesson;
  const shown = createStep(step, {
    place: "phone",
    send: senderFor(first.lesson, command),
    choose: (choice) => command("lesson.answer", { step: number, choice }),
  });
  const [redrawAbove, redrawBelow] = [redrawer(shown.above), redrawer(shown.below)];
  if (isOnWall || step.kind === "game") {
    const text = isOnWall ? gettext("Look at the wall.") : gettext("The game starts in a moment.");
    shown.element.querySelector(".lesson-words")?.after(html("p", { class: "lesson-look" }, text));
  }
  let wasRevealed = false;
  scrollTo(0, 0);
  return {
    ...shown,
    /** @param {typeof first} frame */
    draw({ lesson }) {
      const isIn = (lesson.choice ?? null) !== null && !lesson.reveal;
      shown.draw(lesson);
      redrawAbove([lesson.reveal?.answer, lesson.choice], () => [verdictOn(step, lesson)]);
      redrawBelow(isIn, () => [
        isIn && html("p", { role: "status" }, gettext("Your answer is in. You can still change it.")),
        url && html("a", { class: "button primary large", href: url }, gettext("Go there")),
      ]);
      if (lesson.reveal && !wasRevealed) scrollTo(0, 0);
      wasRevealed = Boolean(lesson.reveal);
    },
  };
}

export default { wall, phone, notes };
