/** What stands around a board: a bot's thinking, the scores, and the paces of watching. */

import { fill, html, setText } from "../../common/dom.js";
import { formatNumber, gettext, ngettext } from "../../common/i18n.js";
import { arrow, directionName } from "./art.js";
import { DIRECTIONS } from "./slide.js";

/** @import { Decision } from "../../live/protocol.js" */
/** @import { Direction } from "./types.js" */

const SHORTEST_BAR = 0.12;
// Of the network's best value. Differences below it are mostly noise.
const [NEGLIGIBLE, LEAST_SPAN] = [0.0005, 0.002];
// Single decisions are too noisy to read at thirty frames a second.
const SMOOTHING = 0.85;

/** @param {number} value */
function compact(value) {
  return formatNumber(value, 0, { notation: "compact", maximumSignificantDigits: 3 });
}

/** @param {number} value */
function formatValue(value) {
  return Math.abs(value) < 1e7 ? formatNumber(value) : compact(value);
}

/** @param {Decision} decision */
function meaning({ details, candidates }) {
  if (!candidates.length) return gettext("It picks any move that changes the board.");
  /** @type {Record<string, string>} */
  const meanings = {
    points: gettext("Expected further points"),
    heuristic: gettext("How much better it expects the board to look"),
    safety: gettext("How safe it expects the board to stay, out of 10,000"),
    "rollout points": gettext("Mean points of random games from there"),
    "move points": gettext("Points for this move alone"),
    preference: gettext("Its fixed order of preference"),
  };
  return meanings[details.values] ?? "";
}

/**
 * What the bars span: the worst value to the best, or more if that would inflate noise.
 * @param {Decision | null} decision
 */
function spreadOf(decision) {
  const values = decision?.candidates.map((each) => each.value) ?? [];
  const best = Math.max(...values);
  const gap = best - Math.min(...values);
  const scale = ["points", "safety"].includes(decision?.details.values) ? best : 0;
  const isEven = values.length > 1 && gap < NEGLIGIBLE * scale;
  return { best, span: Math.max(gap, LEAST_SPAN * scale), isEven };
}

/** @param {Direction} direction */
function makeRow(direction) {
  const bar = html("i");
  const value = html("span", { class: "t48-value" });
  const name = html("span", { class: "t48-direction" }, directionName(direction));
  const track = html("span", { class: "t48-bar" }, bar);
  const row = html("li", { "data-direction": direction }, arrow(direction), name, track, value);

  /** @param {Decision | null} decision */
  function draw(decision) {
    const candidates = decision?.candidates ?? [];
    const own = candidates.find(({ action }) => action === direction);
    const chosen = decision?.action === direction;
    row.dataset.state = chosen ? "chosen" : own ? "rated" : "closed";
    const values = candidates.map((each) => each.value);
    // A student's bot may give probabilities.
    const areSmall = values.every((each) => Math.abs(each) < 10) && !values.every(Number.isInteger);
    setText(value, own ? (areSmall ? formatNumber(own.value, 2) : formatValue(own.value)) : "–");
    const { best, span } = spreadOf(decision);
    const share = own && span > 0 ? 1 - (best - own.value) / span : 1;
    bar.style.scale = `${own || chosen ? SHORTEST_BAR + (1 - SHORTEST_BAR) * share : 0} 1`;
  }
  return { row, draw };
}

/**
 * @param {HTMLElement} element
 * @returns {(decision: Decision | null) => void} draws
 */
export function mountThinking(element) {
  const rows = DIRECTIONS.map(makeRow);
  const caption = html("p", { class: "t48-meaning muted small" });
  const effort = html("p", { class: "t48-effort muted small" });
  const even = html("p", { class: "t48-even muted small" });
  const list = html("ul", { class: "plain-list" }, ...rows.map(({ row }) => row));
  let [positions, seconds] = [0, 0];
  element.classList.add("t48-thinking");
  fill(element, caption, list, effort, even);

  /** @param {Decision} decision */
  function describeEffort(decision) {
    positions = SMOOTHING * positions + decision.positions;
    seconds = SMOOTHING * seconds + decision.seconds;
    const plies = ngettext("Depth %(count)s ply", "Depth %(count)s plies", decision.depth);
    const speed = gettext("%(count)s positions a second", { count: compact(positions / seconds) });
    return [
      decision.depth && plies,
      decision.positions && seconds && speed,
      decision.details.hurried && gettext("hurried: the server is busy"),
    ].filter(Boolean);
  }

  return (decision) => {
    for (const { draw } of rows) draw(decision);
    if (decision) setText(caption, meaning(decision));
    setText(even, spreadOf(decision).isEven ? gettext("Any move will do here.") : "");
    setText(effort, decision ? describeEffort(decision).join(" · ") : "");
  };
}

/**
 * A row of labelled numbers.
 * @template {string} Name
 * @param {HTMLElement} element a `dl`
 * @param {Record<Name, string>} labels
 * @returns {(values: Record<Name, number>) => void} draws
 */
export function mountScores(element, labels) {
  const names = /** @type {Name[]} */ (Object.keys(labels));
  const numbers = names.map((name) => html("dd", { "data-figure": name }, "0"));
  const boxes = names.map((name, n) => html("div", {}, html("dt", {}, labels[name]), numbers[n]));
  element.classList.add("t48-scores");
  fill(element, ...boxes);
  return (values) => names.forEach((name, n) => setText(numbers[n], formatNumber(values[name])));
}

export function paces() {
  const limited = [1, 3, 10, 30, 100, 1000].map((moves) => ({
    label: ngettext("%(count)s move a second", "%(count)s moves a second", moves),
    seconds: 1 / moves,
  }));
  return [...limited, { label: gettext("Flat out"), seconds: 0 }];
}

/**
 * How long a slide may take, in milliseconds, so that it ends before the next begins.
 * @param {number} pace seconds a move
 */
export function slideTime(pace) {
  return Math.min(600 * pace, 170);
}
