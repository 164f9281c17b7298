/** A whole class on one screen, a lane each: a race, or the standings. Lanes slide to their places. */

import { html, icon, redrawer, setText, svg } from "../common/dom.js";
import { formatNumber } from "../common/i18n.js";
import { nameShortener } from "./short-names.js";
import { nameTag } from "./standings.js";

/**
 * @typedef {object} Lane
 * @property {number} key
 * @property {string} name
 * @property {boolean} isProgram
 * @property {number | null} place
 * @property {string} note
 * @property {string[]} figures the first counts most
 * @property {number} share of its bar, up to 1
 * @property {Element | false} [mark] beside the name
 * @property {boolean} [done]
 * @property {number[]} [curve] of heights up to 1
 */

/** In em. */
const [LOWEST, HIGHEST, ROOMY, NARROWEST] = [1.3, 3, 2, 15];
const LARGEST_LETTERS = 1.6;

/**
 * As few columns as hold all lanes. If even the most do not, the lanes scroll.
 * @param {number} count
 * @param {number} width in em
 * @param {number} height in em
 */
function layoutOf(count, width, height) {
  const most = Math.max(1, Math.floor(width / NARROWEST));
  const needed = Math.ceil(count / Math.max(1, Math.floor(height / LOWEST)));
  const columns = Math.min(most, Math.max(needed, count * ROOMY > height ? 2 : 1));
  const rows = Math.max(1, Math.ceil(count / columns));
  const lane = Math.min(HIGHEST, Math.max(LOWEST, height / rows));
  const letters = columns === 1 && most > 2 ? Math.min(LARGEST_LETTERS, lane * 0.55) : 1;
  return { columns, rows, lane, letters: Math.max(1, letters) };
}

/** @param {number[]} heights */
function curveOf(heights) {
  const points = heights.map((height, at) => `${at / (heights.length - 1)},${1 - height}`);
  const box = { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", { class: "cls-curve", ...box }, svg("polyline", { points: points.join(" ") }));
}

/** @param {Lane} lane */
function contentOf({ name, isProgram, place, note, figures, mark, done, curve = [] }) {
  return [
    html("b", { class: "cls-place", "data-place": place }, place ? formatNumber(place) : ""),
    nameTag(name, isProgram),
    mark,
    html("span", { class: "cls-note" }, note),
    done && icon("flag"),
    curve.length > 1 && curveOf(curve),
    ...figures.map((text) => html("span", { class: "cls-figure" }, text)),
  ];
}

/** @param {(key: number) => void} [choose] */
export function createLanes(choose) {
  const [heads, track] = ["cls-lane-heads", "cls-track"].map((name) => html("div", { class: name }));
  const rule = html("p", { class: "cls-footnote" });
  const element = html("div", { class: "cls-lanes" }, heads, track, rule);
  const [redrawHeads, shortenNames] = [redrawer(heads), nameShortener(track)];
  /** @type {Map<number, {line: HTMLElement, redraw: ReturnType<typeof redrawer>}>} */
  const lines = new Map();
  /** @type {{lanes: Lane[], labels: string[]}} */
  let shown = { lanes: [], labels: [] };

  /** @param {number} key */
  function lineOf(key) {
    const line = html(choose ? "button" : "div", { class: "cls-lane" });
    if (choose) line.addEventListener("click", () => choose(key));
    track.append(line);
    return { line, redraw: redrawer(line) };
  }

  function arrange() {
    const { lanes, labels } = shown;
    const em = parseFloat(getComputedStyle(element).fontSize);
    const layout = layoutOf(lanes.length, track.clientWidth / em, (track.clientHeight - 1) / em);
    const { columns, rows, lane, letters } = layout;
    const sizes = { columns, lane: `${Math.floor(lane * em)}px`, letters: `${letters}em` };
    for (const [name, size] of Object.entries(sizes)) element.style.setProperty(`--${name}`, `${size}`);
    redrawHeads([labels, columns], () =>
      Array.from({ length: columns }, () =>
        html("p", {}, ...labels.map((label) => html("span", {}, label))),
      ),
    );
    lanes.forEach(({ key }, at) => {
      const { style } = lines.get(key)?.line ?? {};
      style?.setProperty("--column", String(Math.floor(at / rows)));
      style?.setProperty("--row", String(at % rows));
    });
    shortenNames();
  }

  /**
   * @param {Lane[]} lanes in their order
   * @param {string[]} labels of the figures
   * @param {string} footnote
   * @param {string} empty what stands in place of no lanes
   */
  function draw(lanes, labels, footnote, empty) {
    shown = { lanes, labels: lanes.length ? labels : [] };
    for (const [key, { line }] of lines) {
      if (!lanes.some((lane) => lane.key === key) && lines.delete(key)) line.remove();
    }
    labels.forEach((_, at) => {
      const longest = Math.max(2, ...lanes.map(({ figures }) => figures[at].length));
      element.style.setProperty(`--figure-${at}`, `${longest}ch`);
    });
    for (const lane of lanes) {
      const { line, redraw } = lines.get(lane.key) ?? lineOf(lane.key);
      lines.set(lane.key, { line, redraw });
      line.style.setProperty("--share", String(lane.share));
      redraw({ ...lane, share: 0, mark: Boolean(lane.mark) }, () => contentOf(lane));
    }
    track.dataset.empty = empty;
    setText(rule, footnote);
    arrange();
  }

  new ResizeObserver(arrange).observe(track);
  return { element, draw };
}
