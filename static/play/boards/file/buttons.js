/** A button for each action that names no cell. Among many, typing finds one. */

import { button, fill, html } from "../../../common/dom.js";
import { gettext, ngettext } from "../../../common/i18n.js";
import { actionText } from "../grid/wording.js";

const [MOST_UNSEARCHED, MOST_SHOWN] = [24, 300];
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export class ActionButtons {
  #list = html("div", { class: "file-buttons", role: "group", "aria-label": gettext("Moves") });
  #search = html("input", {
    type: "text",
    placeholder: gettext("Find a move"),
    "aria-label": gettext("Find a move"),
    autocapitalize: "none",
    hidden: true,
  });
  element = html("div", { class: "file-actions" }, this.#search, this.#list);

  #take;
  /** @type {string[]} They stay while the others move, so that nothing jumps. */
  #actions = [];
  #isOpen = false;
  #marked = "";

  /** @param {(action: string) => void} take */
  constructor(take) {
    this.#take = take;
    this.#search.addEventListener("input", () => this.#draw());
    this.#search.addEventListener("keydown", ({ key }) => {
      const found = this.#found();
      if (key === "Enter" && (found.length === 1 || found[0] === this.#search.value.trim())) {
        this.#choose(found[0]);
      }
    });
  }

  /** @param {string[] | null} actions null while it is not this player's turn */
  offer(actions) {
    this.#isOpen = actions !== null;
    if (actions && String(actions) !== String(this.#actions)) {
      [this.#actions, this.#search.value] = [actions, ""];
      this.#search.hidden = actions.length <= MOST_UNSEARCHED;
      this.#draw();
    }
    this.#update();
  }

  /** @param {string} action which is advised, or "" */
  mark(action) {
    this.#marked = action;
    this.#update();
  }

  /** @param {string} key */
  press(key) {
    const buttons = [...this.#list.querySelectorAll("button")];
    if (!this.#isOpen || !buttons.length || !(key in STEPS)) return false;
    const at = buttons.findIndex((each) => each === document.activeElement);
    buttons.at(at < 0 ? 0 : (at + STEPS[key]) % buttons.length)?.focus();
    return true;
  }

  /** @param {string} action */
  #choose(action) {
    if (this.#isOpen) this.#take(action);
  }

  /** An action that is typed in full comes first. */
  #found() {
    const typed = this.#search.value.trim();
    const found = this.#actions.filter((each) => each.toLowerCase().includes(typed.toLowerCase()));
    return found.sort((a, b) => Number(b === typed) - Number(a === typed));
  }

  #draw() {
    const [found, focused] = [this.#found(), this.#list.querySelector(":focus")];
    const buttons = found.slice(0, MOST_SHOWN).map((action) => {
      const each = button(actionText(action), () => this.#choose(action));
      each.value = action;
      return each;
    });
    const hidden = found.length - buttons.length;
    const more = ngettext("%(count)s more: type to find it", "%(count)s more: type to find them", hidden);
    fill(this.#list, ...buttons, hidden > 0 && html("span", { class: "muted small" }, more));
    const same = buttons.find(({ value }) => value === focused?.getAttribute("value"));
    if (focused) (same ?? buttons[0])?.focus({ preventScroll: true });
    this.#update();
  }

  /** A button that is really disabled would lose the keyboard's focus. */
  #update() {
    for (const each of this.#list.querySelectorAll("button")) {
      each.setAttribute("aria-disabled", String(!this.#isOpen));
      each.classList.toggle("file-advised", this.#isOpen && each.value === this.#marked);
    }
  }
}
