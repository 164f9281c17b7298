import { button, html } from "./dom.js";
import { gettext } from "./i18n.js";

/**
 * Ask a question in a modal dialog.
 * @template Answer
 * @param {string} title
 * @param {string} text
 * @param {{label: string, value: Answer}[]} answers
 * @returns {Promise<Answer | null>} null if the dialog was dismissed
 */
export function ask(title, text, answers) {
  return showDialog(title, text, (finish) =>
    answers.map(({ label, value }) => button(label, () => finish(value))),
  );
}

/**
 * Ask whether to do something.
 * @param {string} title
 * @param {string} text
 * @param {string} label of the button that says yes
 */
export async function confirmed(title, text, label) {
  return Boolean(await ask(title, text, [{ label, value: true }]));
}

/**
 * Ask for a line of text.
 * @param {string} title
 * @param {string} text
 * @param {{value: string, maxlength: number}} field
 * @returns {Promise<string | null>} null if the dialog was dismissed
 */
export function askText(title, text, field) {
  return showDialog(title, text, (finish) => {
    const input = html("input", { type: "text", autofocus: true, "aria-label": title, ...field });
    const save = html("button", { class: "button primary" }, gettext("Save"));
    const form = html("form", { class: "inline-form" }, input, save);
    input.addEventListener("focus", () => input.select());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      finish(input.value);
    });
    return [form];
  });
}

/**
 * Ask for one of many.
 * @template Answer
 * @param {string} title
 * @param {string} text
 * @param {{label: string, value: Answer}[]} options
 * @param {string} action the label of the button that confirms
 * @returns {Promise<Answer | null>} null if the dialog was dismissed
 */
export function askChoice(title, text, options, action) {
  return showDialog(title, text, (finish) => {
    const choices = options.map(({ label }) => html("option", {}, label));
    const select = html("select", { "aria-label": title, size: 6 }, ...choices);
    const confirm = button(action, () => finish(options[select.selectedIndex].value), "primary");
    confirm.disabled = true;
    select.selectedIndex = -1;
    select.addEventListener("change", () => (confirm.disabled = false));
    return [select, confirm];
  });
}

/**
 * A modal dialog with any controls.
 * @template Answer
 * @param {string} title
 * @param {string} text
 * @param {(finish: (answer: Answer) => void) => HTMLElement[]} controls
 * @param {string} [dismissal] the label of the last button
 * @returns {Promise<Answer | null>}
 */
export function showDialog(title, text, controls, dismissal = gettext("Cancel")) {
  return new Promise((resolve) => {
    /** @param {Answer | null} answer */
    function finish(answer) {
      resolve(answer);
      dialog.close();
    }
    const cancel = button(dismissal, () => finish(null), "quiet");
    cancel.autofocus = true;
    const content = html(
      "div",
      { class: "stack" },
      html("h2", {}, title),
      html("p", { class: "muted" }, text),
      ...controls(finish),
      cancel,
    );
    const dialog = html("dialog", { class: "card", "aria-label": title }, content);
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(null);
    });
    document.body.append(dialog);
    dialog.showModal();
  });
}
