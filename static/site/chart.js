/** A small line chart. Both axes start at zero. */

import { fill, svg } from "./dom.js";
import { formatNumber } from "./i18n.js";

/** @typedef {{label: string, points: number[][]}} Series */

const WIDTH = 420;
const HEIGHT = 210;
const MARGIN = { left: 46, right: 16, top: 12, bottom: 38 };
const TICKS = 4;

/**
 * Round values from zero to `most` or a little beyond.
 * @param {number} most
 */
function ticksUpTo(most) {
  const rough = Math.max(most / TICKS, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return Array.from({ length: Math.max(Math.ceil(most / step), 1) + 1 }, (_, n) => n * step);
}

/** @param {number} value */
function tickLabel(value) {
  return formatNumber(value, 0, { notation: "compact", maximumFractionDigits: 1 });
}

/**
 * Series take the colours of `[data-series]` in order, and their label marks their last point.
 * @param {HTMLElement} element
 * @param {{title: string, across: string}} labels
 * @returns {(series: Series[]) => void} draws
 */
export function mountChart(element, { title, across }) {
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  const picture = svg("svg", { class: "chart", viewBox, role: "img", "aria-label": title });
  const [left, right] = [MARGIN.left, WIDTH - MARGIN.right];
  const [top, bottom] = [MARGIN.top, HEIGHT - MARGIN.bottom];
  element.append(picture);

  return (series) => {
    const all = series.flatMap(({ points }) => points);
    const [columns, rows] = [0, 1].map((axis) =>
      ticksUpTo(Math.max(0, ...all.map((point) => point[axis]))),
    );
    /** @param {number} value */
    const x = (value) => left + ((right - left) * value) / columns[columns.length - 1];
    /** @param {number} value */
    const y = (value) => bottom - ((bottom - top) * value) / rows[rows.length - 1];

    /**
     * @param {Series} line
     * @param {number} index
     */
    function drawLine({ label, points }, index) {
      const placed = points.map((point) => [x(point[0]), y(point[1])]);
      const [cx, cy] = placed[placed.length - 1];
      return svg(
        "g",
        { "data-series": index },
        svg("polyline", { points: placed.join(" ") }),
        svg("circle", { cx, cy, r: label ? 8 : 4 }),
        svg("text", { x: cx, y: cy }, label),
      );
    }

    fill(
      picture,
      ...rows.flatMap((value) => [
        svg("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
        svg("text", { class: "up", x: left - 8, y: y(value) }, tickLabel(value)),
      ]),
      ...columns.map((value) => svg("text", { x: x(value), y: bottom + 14 }, tickLabel(value))),
      svg("text", { x: (left + right) / 2, y: HEIGHT - 7 }, across),
      ...series.map(drawLine),
    );
  };
}
