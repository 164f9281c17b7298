/** Shows a verdict: the named mistake, the line of an error, and the smallest case that fails. */

import { announce, button, byId, fill, html, icon, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { fromServer } from "./markup.js";

/** @import { Source } from "../bots/types.js" */
/** @import { Config, Failure, Mounted, Verdict, Workbench } from "./types.js" */

/** @param {Verdict} verdict */
function drawSuccess({ total }) {
  return html(
    "div",
    { class: "exercise-note right" },
    html("span", { class: "bot-confetti" }, icon("check")),
    html("h2", {}, gettext("Right!")),
    html("p", {}, gettext("All %(total)s cases pass.", { total })),
  );
}

/** @param {NonNullable<Failure["mistake"]>} mistake */
function drawMistake({ title, text }) {
  const label = html("p", { class: "eyebrow" }, gettext("A usual mistake"));
  return html("div", { class: "exercise-note mistake" }, label, html("h3", {}, title), fromServer(text));
}

export class Result {
  #element = byId("verdict");
  /** @type {Promise<Mounted | null> | null} */
  #view = null;
  #config;
  #workbench;

  /**
   * @param {Config} config
   * @param {Workbench} workbench
   */
  constructor(config, workbench) {
    this.#config = config;
    this.#workbench = workbench;
    // Not with the page, which must be light, but well before a check needs it.
    workbench.code.addEventListener("change", () => this.#loadViewer().catch(() => {}), { once: true });
  }

  /** @param {string} text what is awaited */
  wait(text) {
    setText(byId("checking"), text);
    this.#element.setAttribute("aria-busy", "true");
    byId("onward").hidden = true;
  }

  /** @param {string} reason why there is no verdict */
  refuse(reason) {
    this.#clear();
    fill(this.#element, html("p", { class: "notice", role: "alert" }, reason));
    this.#finish();
  }

  /**
   * @param {Verdict} verdict
   * @param {Source} source
   */
  async show(verdict, source) {
    const { failure, passed, total } = verdict;
    this.#clear();
    byId("onward").hidden = Boolean(failure);
    if (!failure) {
      fill(this.#element, drawSuccess(verdict));
      this.#finish();
      return announce(gettext("All %(total)s cases pass.", { total }));
    }
    const title = gettext("Not yet: %(passed)s of %(total)s cases pass", { passed, total });
    const bar = html("progress", { value: passed, max: total, "aria-hidden": "true" });
    const [message, drawing] = [fromServer(failure.message), html("div")];
    const smallest = failure.case && html("h3", {}, gettext("The smallest case that fails"));
    fill(
      this.#element,
      html("div", { class: "exercise-count" }, html("h2", {}, title), bar),
      failure.mistake && drawMistake(failure.mistake),
      ...(failure.kind === "wrong"
        ? [smallest || null, message]
        : [this.#drawStop(failure, message, source), failure.drawing && smallest]),
      drawing,
    );
    announce(`${title}. ${failure.mistake?.title ?? message.textContent}`);
    await (this.#view = this.#mountView(drawing, failure, source)).finally(() => this.#finish());
  }

  /**
   * @param {Failure} failure
   * @param {HTMLElement} message
   * @param {Source} source
   */
  #drawStop({ line: reported, detail }, message, source) {
    const { code, markError } = this.#workbench;
    const line = markError({ message: detail || (message.textContent ?? ""), line: reported, trace: [] }, source);
    const link = line && button(gettext("Line %(line)s", { line }), () => code.goTo(line), "small");
    return html(
      "div",
      { class: "exercise-note mistake" },
      message,
      detail && html("pre", { class: "exercise-detail" }, detail),
      link ? html("div", {}, link) : null,
    );
  }

  /**
   * @param {HTMLElement} element
   * @param {Failure} failure
   * @param {Source} source
   */
  async #mountView(element, failure, { language }) {
    if (!failure.drawing) return null;
    return (await this.#loadViewer()).mount(element, { failure, exercise: this.#config.exercise, language });
  }

  #loadViewer() {
    return import(`../${this.#config.failure_view}`);
  }

  #clear() {
    setText(byId("checking"), "");
    this.#view?.then((view) => view?.close());
    this.#view = null;
  }

  /** Unless the next check has begun. */
  #finish() {
    if (!byId("checking").textContent) this.#element.setAttribute("aria-busy", "false");
  }
}
