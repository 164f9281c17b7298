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
  return new Promise((resolve) => {
    /** @param {Answer | null} answer */
    function finish(answer) {
      resolve(answer);
      dialog.close();
    }
    const cancel = button(gettext("Cancel"), () => finish(null), "quiet");
    cancel.autofocus = true;
    const content = html(
      "div",
      { class: "stack" },
      html("h2", {}, title),
      html("p", { class: "muted" }, text),
      ...answers.map(({ label, value }) => button(label, () => finish(value))),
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
