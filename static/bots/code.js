/** The code editor, which is Ace. Its colours are in code.css. */

import { gettext } from "../common/i18n.js";

/** @import { Language, Source } from "./types.js" */

const INDENTS = { javascript: 2, python: 4 };

/** Our words for Ace's own labels, by its keys. It fills in $0 and $1. */
function editorMessages() {
  const fold = gettext("Fold or unfold lines $0 to $1");
  return {
    "editor.scroller.aria-roledescription": gettext("code editor"),
    "editor.scroller.aria-label": gettext("The code. Enter goes in, and Escape comes out."),
    "editor.gutter.aria-roledescription": gettext("margin"),
    "editor.gutter.aria-label": gettext("Line numbers. Enter goes in, and Escape comes out."),
    "text-input.aria-roledescription": gettext("code editor"),
    "text-input.aria-label": gettext("Line $0"),
    "gutter.code-folding.range.aria-label": fold,
    "gutter.code-folding.closed.aria-label": fold,
    "gutter.code-folding.open.aria-label": gettext("Fold or unfold line $0"),
    "gutter.code-folding.closed.title": gettext("Unfold"),
    "gutter.code-folding.open.title": gettext("Fold"),
    "gutter.annotation.aria-label.error": gettext("Error in line $0"),
    "search-box.find.placeholder": gettext("Find"),
    "search-box.find-all.text": gettext("All"),
    "search-box.replace.placeholder": gettext("Replace with"),
    "search-box.replace-next.text": gettext("Replace"),
    "search-box.replace-all.text": gettext("All"),
    "search-box.toggle-replace.title": gettext("Replace"),
    "search-box.toggle-regexp.title": gettext("Regular expression"),
    "search-box.toggle-case.title": gettext("Match capitals"),
    "search-box.toggle-whole-word.title": gettext("Whole words only"),
    "search-box.toggle-in-selection.title": gettext("In the selection only"),
    "search-box.search-counter": "$0/$1",
  };
}

export class Code extends EventTarget {
  /** @type {Language} */
  #language = "javascript";
  #editor;
  /** @type {number | null} */
  #marker = null;

  /**
   * Fires "change".
   * @param {HTMLElement} element
   * @param {string} aceUrl
   * @param {Source} source
   */
  constructor(element, aceUrl, source) {
    super();
    const ace = Reflect.get(globalThis, "ace");
    ace.config.set("basePath", aceUrl.replace(/[^/]*$/, ""));
    ace.config.setMessages(editorMessages());
    this.#editor = ace.edit(element, {
      useWorker: false,
      wrap: true,
      newLineMode: "unix",
      showPrintMargin: false,
      enableKeyboardAccessibility: true,
      textInputAriaLabel: gettext("Your code"),
    });
    this.#editor.setTheme({ cssClass: "bot-colours", cssText: "" });
    this.#editor.renderer.setScrollMargin(8, 8);
    // Its dialog offers themes and modes that are not served.
    this.#editor.commands.removeCommands(["showSettingsMenu", "openCommandPalette", "gotoline"]);
    this.source = source;
    this.#editor.session.getUndoManager().reset();
    this.#editor.on("change", () => {
      this.clearMark();
      this.dispatchEvent(new Event("change"));
    });
  }

  /** @returns {Source} */
  get source() {
    return { language: this.#language, text: this.#editor.getValue() };
  }

  set source({ language, text }) {
    const isOther = language !== this.#language;
    this.#language = language;
    this.#editor.setOptions({ mode: `ace/mode/${language}`, tabSize: INDENTS[language] });
    this.#editor.setValue(text, -1);
    if (isOther) this.#editor.session.getUndoManager().reset();
  }

  /**
   * Until the next edit.
   * @param {number} line
   * @param {string} text
   */
  mark(line, text) {
    const { session } = this.#editor;
    const { Range } = Reflect.get(globalThis, "ace");
    const row = line - 1;
    this.clearMark();
    session.setAnnotations([{ row, text, type: "error" }]);
    this.#marker = session.addMarker(new Range(row, 0, row, 1), "bot-wrong-line", "fullLine");
    this.#editor.renderer.scrollCursorIntoView({ row, column: 0 }, 0.5);
  }

  clearMark() {
    if (this.#marker === null) return;
    this.#editor.session.removeMarker(this.#marker);
    this.#editor.session.clearAnnotations();
    this.#marker = null;
  }

  /** @param {number} line */
  goTo(line) {
    this.#editor.gotoLine(line);
    this.#editor.focus();
  }
}
