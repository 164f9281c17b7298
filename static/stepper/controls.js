/** Moves through a trace: buttons, a slider, play, and the question about the next value. */

import { button, fill, html, iconButton, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

/** @typedef {Awaited<ReturnType<typeof import("./stepper.js").mountStepper>>} Stepper */

const PLAY_MILLISECONDS = 1400;
/** A long search plays faster, down to this. */
const [QUICKEST_MILLISECONDS, WHOLE_MILLISECONDS] = [250, 60_000];

/** @param {string} text a number, with a point or a comma */
const readNumber = (text) => Number(text.replace("−", "-").replace(",", "."));

export class Controls {
  element = html("div", { class: "stepper-controls" });
  at = 0;
  /** Whether a ? stands for the next value. */
  asks = false;

  /** @type {Stepper | null} */
  #stepper = null;
  #timer = 0;
  #onMove;
  #slider = html("input", { type: "range", min: 0, "aria-label": gettext("Step of the search") });
  #count = html("span", { class: "stepper-count" });
  #play = iconButton("play", gettext("Play the search"), () => this.togglePlay());
  #pause = iconButton("pause", gettext("Pause"), () => this.togglePlay());
  #cut = button(gettext("Next cut-off"), () => this.#toNextCut());
  #branch = button(gettext("Finish this branch"), () => this.finishBranch());
  #question = html("span");
  #answer = html("input", { type: "text", autocomplete: "off", size: 5 });
  #form = html(
    "form",
    { hidden: true },
    html("label", {}, this.#question, this.#answer),
    html("button", { class: "button primary" }, gettext("Check the answer")),
  );
  #verdict = html("p", { role: "status" });
  #quiz = html("div", { class: "stepper-quiz" }, this.#verdict, this.#form);

  /** @param {(at: number) => void} [onMove] */
  constructor(onMove) {
    this.#onMove = onMove;
    this.#pause.hidden = true;
    this.#slider.addEventListener("input", () => this.goTo(this.#slider.valueAsNumber));
    // After a drag, a clicker's keys must be the page's again.
    this.#slider.addEventListener("pointerup", () => this.#slider.blur());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#check();
    });
    const buttons = html(
      "div",
      { class: "stepper-buttons" },
      iconButton("first", gettext("To the start"), () => this.goTo(0)),
      iconButton("previous", gettext("Previous step"), () => this.goTo(this.at - 1)),
      iconButton("next", gettext("Next step"), () => this.goTo(this.at + 1), "primary"),
      this.#play,
      this.#pause,
      this.#slider,
      this.#count,
      this.#branch,
      this.#cut,
    );
    fill(this.element, this.#quiz, buttons);
  }

  get isAtEnd() {
    return this.at >= this.#last;
  }

  /**
   * @param {Stepper | null} stepper
   * @param {number} at
   */
  attach(stepper, at) {
    this.#stepper?.close();
    this.#stepper = stepper;
    this.element.hidden = !stepper;
    stepper?.onPick((node) => {
      const step = stepper.search.stepOf(node, this.at);
      if (step >= 0) this.goTo(step);
    });
    this.#cut.hidden = !stepper?.search.steps.some(({ kind }) => kind === "cut");
    this.#branch.hidden = !stepper?.search.trace.board || stepper.search.isUct;
    this.goTo(at);
  }

  /** @param {number} at */
  goTo(at) {
    this.#setPlaying(false);
    this.#show(at);
  }

  /** To the value of the position whose moves are being tried. */
  finishBranch() {
    const search = this.#stepper?.search;
    if (!search || search.isUct) return;
    const { node } = search.steps[Math.max(this.at, 1)];
    this.goTo(search.stepOf(search.nodes[node].parent ?? 0, this.at));
  }

  togglePlay() {
    if (!this.#timer && this.isAtEnd) this.#show(0);
    this.#setPlaying(!this.#timer);
  }

  get #last() {
    return (this.#stepper?.search.steps.length ?? 1) - 1;
  }

  /** @param {number} at */
  #show(at) {
    if (!this.#stepper) return;
    const { search, wording } = this.#stepper;
    this.at = Math.max(0, Math.min(at, this.#last));
    const question = this.asks ? search.questionAt(this.at) : null;
    this.#quiz.hidden = !this.asks;
    this.#form.hidden = !question;
    this.#answer.value = "";
    this.#answer.setCustomValidity("");
    setText(this.#question, question ? wording.question(question.node) : "");
    setText(this.#verdict, "");
    this.#stepper.show(this.at, this.asks);
    Object.assign(this.#slider, { max: this.#last, value: this.at });
    setText(this.#count, `${this.at}/${this.#last}`);
    this.#onMove?.(this.at);
  }

  #check() {
    const question = this.#stepper?.search.questionAt(this.at);
    if (!question || !this.#stepper) return;
    const [text, { wording }] = [this.#answer.value.trim(), this.#stepper];
    const given = readNumber(text);
    if (Number.isNaN(given)) return setText(this.#verdict, gettext("Type a number."));
    this.goTo(this.at + 1);
    if (!text) return;
    const isRight = wording.number(given) === wording.number(question.answer);
    this.#verdict.className = isRight ? "right" : "wrong";
    setText(this.#verdict, isRight ? `✓ ${gettext("Right!")}` : `✗ ${gettext("Not %(given)s.", { given: text })}`);
  }

  #toNextCut() {
    const from = this.isAtEnd ? 0 : this.at;
    const next = this.#stepper?.search.steps.findIndex(({ kind }, at) => kind === "cut" && at > from) ?? -1;
    this.goTo(next < 0 ? Infinity : next);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    const [shown, hidden] = isPlaying ? [this.#pause, this.#play] : [this.#play, this.#pause];
    const hadFocus = document.activeElement === hidden;
    [shown.hidden, hidden.hidden] = [false, true];
    if (hadFocus) shown.focus();
    clearInterval(this.#timer);
    const pace = Math.max(QUICKEST_MILLISECONDS, Math.min(PLAY_MILLISECONDS, WHOLE_MILLISECONDS / this.#last));
    this.#timer = isPlaying ? window.setInterval(() => this.#playOn(), pace) : 0;
  }

  #playOn() {
    this.#show(this.at + 1);
    if (this.isAtEnd || !this.#form.hidden) this.#setPlaying(false);
  }
}
