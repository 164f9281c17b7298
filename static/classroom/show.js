/** Parts of the show that the wall, the phones and other apps' scenes share. */

import { html, icon } from "../common/dom.js";
import { formatNumber, gettext, ngettext } from "../common/i18n.js";
import { prefersReducedMotion } from "../common/motion.js";

/** @import { Child } from "../common/dom.js" */

const PIECES = 48;
const MARKS = {
  right: "check",
  wrong: "close",
  none: "idea",
  winner: "cup",
  medal: "medal",
  finished: "flag",
};

/**
 * @param {{eyebrow?: string, title: string, text?: string, emblem?: string}} card
 * @param {...Child} more
 */
export function titleCard({ eyebrow, title, text, emblem }, ...more) {
  return html(
    "div",
    { class: "cls-title-card" },
    emblem && html("span", { class: "cls-emblem" }, icon(emblem)),
    eyebrow && html("p", { class: "cls-eyebrow", dir: "auto" }, eyebrow),
    html("h2", { dir: "auto" }, title),
    text && html("p", { class: "cls-rule" }, text),
    ...more,
  );
}

/**
 * What a phone says of its student's answer or place.
 * @param {keyof typeof MARKS} kind
 * @param {string} title
 * @param {string} [text]
 */
export function verdict(kind, title, text) {
  return html(
    "div",
    { class: "cls-verdict", "data-verdict": kind, role: "status" },
    icon(MARKS[kind]),
    html("strong", {}, title),
    text && html("p", {}, text),
  );
}

/**
 * @param {number} answered
 * @param {number} asked
 */
export function turnout(answered, asked) {
  const text = ngettext(
    "%(count)s of %(asked)s has answered",
    "%(count)s of %(asked)s have answered",
    answered,
    { asked },
  );
  const bar = html("progress", { value: answered, max: Math.max(1, asked), "aria-hidden": "true" });
  return html("div", { class: "cls-turnout" }, html("p", {}, text), bar);
}

/**
 * The count has a column of its own, so that counts line up whatever their bars' lengths.
 * @param {{votes?: number, good?: boolean}} answer
 * @param {number} most
 */
export function voteBar({ votes = 0, good }, most) {
  const bar = html("span", { class: good ? "good" : null });
  bar.style.setProperty("--share", String(votes / Math.max(1, most)));
  return html("span", { class: "cls-votes" }, html("strong", {}, formatNumber(votes)), bar);
}

export function goodMark() {
  return html("span", { class: "cls-good", role: "img", "aria-label": gettext("good") }, icon("check"));
}

/** @param {{label: string, votes: number, good?: boolean}[]} answers */
export function voteBars(answers) {
  const most = Math.max(...answers.map(({ votes }) => votes));
  const lines = answers.map((each) =>
    html(
      "li",
      { class: each.good ? "good" : null },
      html("span", {}, each.label, each.good && goodMark()),
      voteBar(each, most),
    ),
  );
  return html("ul", { class: "plain-list cls-vote-bars" }, ...lines);
}

/**
 * Falls once over the whole window, and then removes itself.
 * @param {number} [delay] in seconds
 */
export function throwConfetti(delay = 0) {
  if (prefersReducedMotion()) return;
  const pieces = Array.from({ length: PIECES }, (_, at) => {
    const piece = html("i");
    piece.style.left = `${(100 * (at + Math.random())) / PIECES}%`;
    piece.style.animationDelay = `${delay + 1.2 * Math.random()}s`;
    piece.style.setProperty("--drift", String(Math.random() - 0.5));
    return piece;
  });
  const element = html("div", { class: "cls-confetti", "aria-hidden": "true" }, ...pieces);
  document.body.append(element);
  setTimeout(() => element.remove(), 1000 * (delay + 4.5));
}
