/** The controls that change a maze, its rewards and its learner. */

import { html } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { mountToolPicker } from "../../common/painting.js";
import { paintMaze } from "./drawing.js";
import { FLOOR, GHOST, GridWorld, PILL, START, WALL } from "./learner.js";
import { kindNames, signed } from "./wording.js";

/** @import { Options } from "./types.js" */
/** @typedef {(changes: Partial<Options>) => void} Change */

const POINTS = [-100, -50, -20, -10, -5, -2, -1, 0, 1, 2, 5, 10, 20, 50, 100];
const SHARES = [0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 0.95, 1];

/**
 * Placing a thing on its like takes it away. Pac-Man can only be moved.
 * @param {string[]} rows
 * @param {number} square
 * @param {string} kind
 * @param {boolean} isDragged
 */
export function placed(rows, square, kind, isDragged) {
  const [squares, width] = [[...rows.join("")], rows[0].length];
  if (squares[square] === START) return rows;
  if (kind === START) squares[squares.indexOf(START)] = FLOOR;
  squares[square] = squares[square] === kind && !isDragged ? FLOOR : kind;
  return rows.map((_, row) => squares.slice(row * width, (row + 1) * width).join(""));
}

/** @param {string} kind */
function drawKind(kind) {
  const canvas = html("canvas", { width: 96, height: 96, "aria-hidden": "true" });
  const pacman = kind === START ? { square: 0, heading: 1 } : undefined;
  paintMaze(canvas, new GridWorld({ rows: [kind], step: 0, pill: 0, ghost: 0 }), { values: [null], arrows: [[]], pacman });
  return canvas;
}

export function mountTools() {
  const tools = [WALL, PILL, GHOST, START].map((kind) => ({ kind, name: kindNames()[kind], picture: drawKind(kind) }));
  return mountToolPicker(gettext("What a tap places"), tools);
}

/**
 * @param {string} label
 * @param {[value: string | number, text: string][]} choices
 * @param {string | number} value
 * @param {(value: string) => void} change
 */
function drawSelect(label, choices, value, change) {
  const select = html("select", {}, ...choices.map(([each, text]) => html("option", { value: each, selected: each === value }, text)));
  select.addEventListener("change", () => change(select.value));
  return html("label", {}, html("span", {}, label), select);
}

/**
 * @param {Options} options
 * @param {Change} change
 * @param {number[]} usual
 * @param {(value: number) => string} format
 * @returns {(label: string, name: "step" | "pill" | "ghost" | "rate" | "exploration" | "discount") => HTMLElement}
 */
const numberChooser = (options, change, usual, format) => (label, name) => {
  const values = [...new Set([...usual, options[name]])].sort((a, b) => b - a);
  return drawSelect(label, values.map((each) => [each, format(each)]), options[name], (text) => change({ [name]: Number(text) }));
};

/**
 * @param {Options} options
 * @param {Change | null} change null if they can only be read
 */
export function drawRewards(options, change) {
  /** @type {ReturnType<typeof numberChooser>} */
  const draw = change
    ? numberChooser(options, change, POINTS, signed)
    : (label, name) => html("p", {}, html("span", {}, label), " ", html("b", {}, signed(options[name])));
  const rewards = [draw(gettext("Each step"), "step"), draw(gettext("Pill"), "pill"), draw(gettext("Ghost"), "ghost")];
  return html("div", { class: "maze-rewards", role: "group", "aria-label": gettext("Rewards") }, ...rewards);
}

/**
 * @param {Options} options
 * @param {Change} change
 * @param {HTMLElement} more
 */
export function drawSettings(options, change, more) {
  const draw = numberChooser(options, change, SHARES, (share) => formatNumber(share, 0, { style: "percent" }));
  /** @type {[string, string][]} */
  const learners = [["q-learning", gettext("Q-learning")], ["sarsa", "SARSA"], ["both", gettext("Both")]];
  return html(
    "details",
    { class: "maze-settings" },
    html("summary", {}, gettext("More settings")),
    more,
    drawSelect(gettext("Learner"), learners, options.learner, (learner) => change(/** @type {Partial<Options>} */ ({ learner }))),
    draw(gettext("Random moves (ε)"), "exploration"),
    draw(gettext("Share of an error that is corrected (α)"), "rate"),
    draw(gettext("Worth of points one step later (γ)"), "discount"),
  );
}
