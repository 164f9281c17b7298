/** The search's parameters, which the host can change while it plays. */

import { button, fill, html, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";

/** @typedef {Record<string, number | boolean>} Tuning */

/** @returns {[name: string, label: string, min: number, max: number, step: number][]} */
const sliders = () => [
  ["milliseconds", gettext("Milliseconds a move"), 0.5, 30, 0.5],
  ["path_limit", gettext("Path limit"), 1, 120, 1],
  ["depth", gettext("Fixed depth, without the limit"), 1, 8, 1],
  ["playout_ticks", gettext("Playout ticks"), 0, 200, 5],
  ["exploration", gettext("Exploration C"), 0, 3, 0.05],
  ["min_visits", gettext("Least visits"), 1, 50, 1],
  ["survival_threshold", gettext("Survival threshold"), 0, 1, 0.05],
  ["power_threshold", gettext("Ghost reward worth a power pill"), 0, 1, 0.05],
  ["decay", gettext("Decay γ"), 0, 1, 0.05],
  ["ghost_randomness", gettext("Ghosts’ randomness ε"), 0, 1, 0.05],
  ["reversal_factor", gettext("Reversal factor"), 0, 1, 0.05],
  ["corridor_exponent", gettext("Corridor exponent"), 1, 2, 0.05],
  ["haste", gettext("Haste: early pills count more"), 0, 1, 0.05],
];

const switches = () => [
  ["distance_limit", gettext("Limit the tree by distance")],
  ["three_rewards", gettext("Three rewards")],
  ["max_backup", gettext("Maximum backup")],
  ["tactics", gettext("Tactics")],
  ["ghost_rules", gettext("Playout rules for ghosts")],
  ["pacman_rules", gettext("Playout rules for Pac-Man")],
  ["long_term_goals", gettext("Long-term goals")],
  ["reuse", gettext("Reuse the tree")],
];

/**
 * @param {HTMLElement} element
 * @param {Tuning} defaults
 * @param {(changes: Tuning) => void} send
 * @returns {(tuning: Tuning, editable: boolean) => void}
 */
export function mountTuning(element, defaults, send) {
  /** @type {Map<string, (value: number | boolean) => void>} */
  const setters = new Map();
  const ranges = sliders().map(([name, label, min, max, step]) => {
    const input = html("input", { type: "range", name, min, max, step });
    const number = html("b", { "aria-hidden": "true" });
    const digits = step < 0.5 ? 2 : Number(step < 1);
    const showNumber = () => setText(number, formatNumber(input.valueAsNumber, digits));
    input.addEventListener("input", showNumber);
    input.addEventListener("change", () => send({ [name]: input.valueAsNumber }));
    setters.set(name, (value) => {
      input.value = String(value);
      showNumber();
    });
    return html("label", { class: "pac-slider" }, html("span", {}, label), number, input);
  });
  const boxes = switches().map(([name, label]) => {
    const input = html("input", { type: "checkbox", name });
    input.addEventListener("change", () => send({ [name]: input.checked }));
    setters.set(name, (value) => (input.checked = Boolean(value)));
    return html("label", { class: "check" }, input, label);
  });
  const reset = button(gettext("Back to the defaults"), () => send(defaults), "small");
  const fields = html("fieldset", { class: "field pac-tuning" }, ...boxes, ...ranges, reset);
  fill(element, fields);

  /** @type {Tuning} */
  let shown = {};
  return (tuning, editable) => {
    if (fields.disabled === editable) fields.disabled = !editable;
    for (const [name, set] of setters) if (tuning[name] !== shown[name]) set(tuning[name]);
    shown = tuning;
  };
}
