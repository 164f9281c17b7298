/** A review's decisions as a list, and the filter that stepping from error to error obeys too. */

import { BLUNDER, ERROR, drawLoss } from "../play/backgammon/analysis.js";
import { diceText } from "../play/backgammon/wording.js";
import { byId, fill, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { choiceText } from "./grades.js";
import { isResignation } from "./resignation.js";

/** @import { Moment } from "./types.js" */

/** @param {string} id */
const chosen = (id) => /** @type {HTMLSelectElement} */ (byId(id)).value;

export class MomentList {
  #element;
  #moments;
  #choose;
  #current = -1;

  /**
   * @param {HTMLElement} element
   * @param {Moment[]} moments
   * @param {(index: number) => void} choose
   */
  constructor(element, moments, choose) {
    this.#element = element;
    this.#moments = moments;
    this.#choose = choose;
    byId("filters").addEventListener("change", () => this.#draw());
    this.#draw();
  }

  /** The indices of the errors that the filter lets through. */
  get errors() {
    return this.#listed().filter((index) => this.#moments[index].loss >= ERROR);
  }

  /** @param {number} index */
  mark(index) {
    this.#current = index;
    this.#element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#element.querySelector(`[data-moment="${index}"]`)?.setAttribute("aria-current", "true");
  }

  #listed() {
    const least = { blunders: BLUNDER, errors: ERROR }[chosen("grade")] ?? 0;
    return [...this.#moments.keys()].filter((index) => {
      const { loss, seat } = this.#moments[index];
      return loss >= least && ["", String(seat)].includes(chosen("culprit"));
    });
  }

  #draw() {
    const listed = this.#listed();
    const entries = listed.flatMap((index, at) => {
      const { game } = this.#moments[index];
      const opens = game !== this.#moments[listed[at - 1]]?.game;
      const title = opens && html("h3", {}, gettext("Game %(number)s", { number: game }));
      return [title, this.#drawEntry(index)];
    });
    const none = !listed.length && html("p", {}, gettext("None at all."));
    fill(this.#element, ...entries, none);
    this.mark(this.#current);
  }

  /** @param {number} index */
  #drawEntry(index) {
    const { move, seat, view, decision, loss } = this.#moments[index];
    const roll = view.dice ? diceText(view.dice) : gettext("Cube");
    const kind = isResignation(this.#moments[index]) ? gettext("Resignation") : roll;
    const entry = html(
      "button",
      { type: "button", class: `seat-${seat}`, "data-moment": index },
      html("small", {}, `${move}.`),
      html("b", {}, kind),
      html("span", {}, choiceText(decision.action)),
      loss > 0 && drawLoss(loss),
    );
    entry.addEventListener("click", () => this.#choose(index));
    return entry;
  }
}
