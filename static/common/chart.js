/** A small line chart. Both axes start at zero, unless the upright one is logarithmic. */

import { fill, svg } from "./dom.js";
import { formatNumber } from "./i18n.js";

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {number[][]} points
 * @property {number[][]} [band] across, lowest and highest
 * @property {number} [colour] for `[data-series]`; without it, the series' place
 */

/**
 * @typedef {object} Options
 * @property {string} title
 * @property {string} across
 * @property {boolean} [fractions] whether ticks may be closer than 1
 * @property {boolean} [share] whether values go from 0 to 1, and show as percentages
 * @property {boolean} [logarithmic]
 * @property {number} [reaches] a value that the upright axis shows even if no point has it
 * @property {boolean} [fits] whether the element's own size counts, and not only its width
 */

export const COLOURS = 8;

const USUAL_SIZE = [420, 210];
const MARGIN = { left: 46, right: 16, top: 12, bottom: 38 };
const TICKS = 4;
/** A digit of the widest usual font at the labels' size, and the gap between label and axis. */
const [DIGIT_WIDTH, LABEL_GAP] = [7.7, 8];
// A further tick for a line that ends just past a round value would waste much of the width.
const OVERHANG = 1.08;

/**
 * Round values from zero to `most` or a little beyond.
 * @param {number} most
 * @param {number} finest
 */
function ticksUpTo(most, finest) {
  const rough = Math.max((most || 1) / TICKS, finest);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const steps = Math.max(Math.ceil((most || 1) / step - 1e-9), 1);
  return Array.from({ length: steps + 1 }, (_, n) => n * step);
}

/**
 * Powers of ten around the values.
 * @param {number[]} values
 */
function powersAround(values) {
  const exponents = values.filter((value) => value > 0).map(Math.log10);
  const least = exponents.length ? Math.floor(Math.min(...exponents)) : 0;
  const most = Math.max(least + 1, ...exponents.map(Math.ceil));
  return Array.from({ length: most - least + 1 }, (_, n) => 10 ** (least + n));
}

/**
 * @param {number} value
 * @param {boolean} [share]
 */
function tickLabel(value, share) {
  const style = share ? "percent" : "decimal";
  return formatNumber(value, 0, { style, notation: "compact", maximumSignificantDigits: 3 });
}

/**
 * An upper estimate, since a chart that is hidden cannot be measured.
 * @param {string} label
 */
function labelWidth(label) {
  return DIGIT_WIDTH * label.length;
}

/**
 * Series take the colours of `[data-series]` in order, and their label marks their last point.
 * @param {HTMLElement} element
 * @param {Options} options which may change between drawings
 * @returns {(series: Series[]) => void} draws
 */
export function mountChart(element, options) {
  const picture = svg("svg", { class: "chart", role: "img", "aria-label": options.title });
  /** @type {Series[]} */
  let shown = [];
  const draw = () => drawChart(picture, options, sizeOf(element, options), shown);
  picture.setAttribute("viewBox", `0 0 ${USUAL_SIZE.join(" ")}`);
  element.append(picture);
  if (options.fits) new ResizeObserver(draw).observe(element);
  return (series) => {
    shown = series;
    draw();
  };
}

/**
 * In units that keep the labels in proportion to the page's text.
 * @param {HTMLElement} element
 * @param {Options} options
 */
function sizeOf(element, { fits }) {
  if (!fits || !element.clientHeight) return USUAL_SIZE;
  const scale = parseFloat(getComputedStyle(element).fontSize) / 16;
  return [element.clientWidth / scale, element.clientHeight / scale];
}

/**
 * @param {SVGElement} picture
 * @param {Options} options
 * @param {number[]} size
 * @param {Series[]} series
 */
function drawChart(picture, options, [width, height], series) {
  const { across, fractions, share, logarithmic, reaches = 0 } = options;
  const [top, bottom] = [MARGIN.top, height - MARGIN.bottom];
  const all = series.flatMap(({ points, band = [] }) => [...points, ...band]);
  const values = all.flatMap((point) => point.slice(1));
  const highest = values.reduce((most, value) => Math.max(most, value), reaches);
  const furthest = all.reduce((most, [value]) => Math.max(most, value), 0);
  const columns = ticksUpTo(furthest / OVERHANG, 1);
  const extent = Math.max(furthest, columns[columns.length - 1]);
  const rows = logarithmic
    ? powersAround(values)
    : ticksUpTo(share ? Math.min(highest, 1) : highest, fractions ? 0 : 1);
  // Labels differ by language: 80K is 80.000 in German.
  const widest = Math.max(...rows.map((value) => labelWidth(tickLabel(value, share))));
  const last = labelWidth(tickLabel(columns[columns.length - 1]));
  const left = Math.max(MARGIN.left, widest + LABEL_GAP);
  const right = width - Math.max(MARGIN.right, last / 2);
  const scaled = logarithmic ? Math.log10 : Number;
  const [least, most] = [rows[0], rows[rows.length - 1]];
  /** @param {number} value */
  const x = (value) => left + ((right - left) * value) / extent;
  /** @param {number} value */
  const y = (value) => {
    const within = scaled(Math.min(Math.max(value, least), most)) - scaled(least);
    return bottom - ((bottom - top) * within) / (scaled(most) - scaled(least));
  };

  /**
   * @param {Series} line
   * @param {number} index
   */
  function drawLine({ label, points, band, colour }, index) {
    const placed = points.map((point) => [x(point[0]), y(point[1])]);
    if (!placed.length) return null;
    const [cx, cy] = placed[placed.length - 1];
    /** @param {number} end */
    const edge = (end) => (band ?? []).map((point) => [x(point[0]), y(point[end])]);
    return svg(
      "g",
      { "data-series": (colour ?? index) % COLOURS },
      band && svg("polygon", { points: [...edge(1), ...edge(2).reverse()].join(" ") }),
      svg("polyline", { points: placed.join(" ") }),
      svg("circle", { cx, cy, r: label ? 6 + 2 * label.length : 4 }),
      svg("text", { x: cx, y: cy }, label),
    );
  }

  picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
  fill(
    picture,
    ...rows.flatMap((value) => [
      svg("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
      svg("text", { class: "up", x: left - LABEL_GAP, y: y(value) }, tickLabel(value, share)),
    ]),
    ...columns.map((value) => svg("text", { x: x(value), y: bottom + 14 }, tickLabel(value))),
    svg("text", { x: (left + right) / 2, y: height - 8 }, across),
    ...series.map(drawLine),
  );
}
