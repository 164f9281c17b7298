/** The buttons that appear on the felt when there is something to decide. */

import { html, redrawer } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";

/**
 * @typedef {object} Choice
 * @property {string} label
 * @property {() => void} run
 * @property {string[]} keys the first is shown as the shortcut
 * @property {string} [note] what it means, in a few words
 * @property {boolean} [primary]
 * @property {boolean} [disabled]
 * @property {boolean} [repeats] whether a double click counts twice
 */

const GO = [" ", "Enter"];

/**
 * @param {string[]} actions the legal ones
 * @param {(action: string) => void} send
 * @param {Record<string, string>} [notes] by action
 * @returns {Choice[]}
 */
export function actionChoices(actions, send, notes = {}) {
  const all = {
    double: { label: gettext("Double"), keys: ["d"] },
    roll: { label: gettext("Roll"), keys: GO, primary: true },
    pass: { label: gettext("Pass"), keys: ["p"] },
    take: { label: gettext("Take"), keys: ["t"], primary: true },
    beaver: { label: gettext("Beaver"), keys: ["b"] },
    reject: { label: gettext("Reject"), keys: ["r"] },
    accept: { label: gettext("Accept"), keys: ["a"], primary: true },
  };
  return Object.entries(all)
    .filter(([action]) => actions.includes(action))
    .map(([action, choice]) => ({ ...choice, note: notes[action], run: () => send(action) }));
}

/**
 * @param {() => void} undo
 * @param {() => void} confirm
 * @param {boolean} complete
 * @returns {Choice[]}
 */
export function moveChoices(undo, confirm, complete) {
  return [
    { label: gettext("Undo"), run: undo, keys: ["u", "Backspace"], repeats: true },
    { label: gettext("Done"), run: confirm, keys: GO, primary: true, disabled: !complete },
  ];
}

export class Prompt {
  element = html("div", { class: "bg-prompt" });
  #redraw = redrawer(this.element);
  /** @type {Choice[]} */
  #choices = [];

  /**
   * @param {number} half the seat in whose half of the board the buttons stand
   * @param {Choice[]} choices
   * @param {string} [caption]
   */
  show(half, choices, caption = "") {
    this.#choices = choices;
    this.element.dataset.half = String(half);
    this.#redraw([choices, caption], () => [
      caption && html("p", {}, caption),
      ...choices.map((choice, index) => this.#draw(choice, index)),
    ]);
  }

  clear() {
    this.show(0, []);
  }

  /**
   * @param {string} key
   * @returns {boolean} whether it was a button's shortcut
   */
  press(key) {
    const choice = this.#choices.find(({ keys, disabled }) => keys.includes(key) && !disabled);
    choice?.run();
    return Boolean(choice);
  }

  /**
   * @param {Choice} choice
   * @param {number} index
   */
  #draw({ label, note, keys, primary, disabled, repeats }, index) {
    const shortcut = keys[0] === " " ? "Space" : keys[0].toUpperCase();
    const attributes = {
      type: "button",
      class: primary && "primary",
      disabled,
      title: note,
      "data-note": note,
      "aria-label": note && label,
      "aria-keyshortcuts": shortcut,
    };
    const control = html("button", attributes, label);
    control.addEventListener("click", ({ detail: clicks }) => {
      // The second half of a double click must not land on whatever button came next.
      if (clicks < 2 || repeats) this.#choices[index].run();
    });
    return control;
  }
}
