/** Walks through one simulation of a paused search: selection, expansion, playout, backup. */

import { byId, fill, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { lessonScene } from "./lesson-scene.js";
import { explain } from "./lesson-text.js";

/** @import { Connection } from "../../live/connection.js" */
/** @import { Stage } from "./lesson-text.js" */
/** @import { Lesson } from "./types.js" */
/** @import { Scene } from "./scene.js" */

/**
 * @param {Lesson} lesson
 * @returns {Stage[]}
 */
function stagesOf({ selection }) {
  return [
    ...selection.map((_, depth) => /** @type {Stage} */ ({ step: "selection", depth })),
    { step: "expansion" },
    { step: "playout" },
    { step: "backup" },
  ];
}

export class Walkthrough {
  #connection;
  /** @type {Lesson | null} */
  #lesson = null;
  /** @type {Stage[]} */
  #stages = [];
  #index = 0;
  #since = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    for (const step of ["next", "afresh", "many"]) {
      for (const element of document.querySelectorAll(`[data-explain="${step}"]`)) {
        element.addEventListener("click", () => this.#ask(step));
      }
    }
    byId("lesson-back").addEventListener("click", () => this.move(-1));
    byId("lesson-on").addEventListener("click", () => this.move(1));
    byId("lesson-close").addEventListener("click", () => connection.command("explain", null));
  }

  get isOpen() {
    return this.#lesson !== null;
  }

  /** @param {Lesson | null} lesson */
  show(lesson) {
    if (lesson?.id === this.#lesson?.id) {
      const follows = lesson && !this.#connection.you.host && lesson.stage !== this.#lesson?.stage;
      this.#lesson = lesson;
      if (follows) this.#goTo(lesson.stage);
      return;
    }
    this.#lesson = lesson;
    this.#stages = lesson ? stagesOf(lesson) : [];
    byId("lesson").hidden = !lesson;
    byId("search").hidden = Boolean(lesson);
    this.#goTo(lesson?.stage ?? 0);
  }

  /** @param {number} by */
  move(by) {
    const { host } = this.#connection.you;
    if (this.#index + by < this.#stages.length) {
      this.#goTo(Math.max(0, this.#index + by));
      if (host) this.#connection.command("stage", this.#index);
    } else if (host) this.#ask("next");
  }

  /**
   * @param {Scene} scene
   * @param {number} root Pac-Man's node
   */
  decorate(scene, root) {
    const seconds = (performance.now() - this.#since) / 1000;
    return this.#lesson
      ? lessonScene(scene, root, this.#lesson, this.#stages[this.#index], seconds)
      : scene;
  }

  /** @param {string} step */
  async #ask(step) {
    if (!this.#connection.frame?.paused) await this.#connection.command("pause");
    this.#connection.command("explain", step);
  }

  /** @param {number} index */
  #goTo(index) {
    index = Math.min(index, this.#stages.length - 1);
    [this.#index, this.#since] = [index, performance.now()];
    const stage = this.#stages[index];
    if (!this.#lesson) return;
    for (const item of byId("lesson-steps").children) {
      item.ariaCurrent = item.getAttribute("data-step") === stage.step ? "step" : null;
    }
    fill(byId("lesson-text"), ...explain(this.#lesson, stage));
    byId("lesson-back").toggleAttribute("disabled", index === 0);
    const [isLast, { host }] = [stage.step === "backup", this.#connection.you];
    setText(byId("lesson-on"), isLast && host ? gettext("Another simulation") : gettext("Next"));
    byId("lesson-on").hidden = isLast && !host;
    byId("lesson-end").hidden = !isLast || host;
  }
}
