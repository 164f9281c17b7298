/** The names that were last typed in this browser, so that nobody types theirs twice. */

import { Preferences } from "../common/preferences.js";

const names = new Preferences("names", { name: "", second_name: "" });

/**
 * @param {HTMLInputElement} input
 * @param {keyof typeof names.values} whose
 */
export function rememberName(input, whose) {
  input.defaultValue ||= names.values[whose];
  input.addEventListener("input", () => names.set(whose, input.value));
}
