/** How a match swung, decision by decision, with a mark for each error. */

import { fill, svg } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { gradeOf } from "./grades.js";

/** @import { Report } from "./types.js" */

const MARGIN = { left: 44, right: 8, top: 18, bottom: 8 };
const SNAP_PIXELS = 10;
const LABEL_PIXELS = 56;
const MARKS = { error: "M0 -2.5a2.5 2.5 0 1 0 .01 0z", blunder: "M0 -5 5 0 0 5 -5 0z" };

/**
 * The lowest, middle and highest value with their labels, and each moment's value for `seat`.
 * @param {Report} report
 * @param {number} seat
 */
function scaleOf({ match_length: length, moments }, seat) {
  const middle = length ? 0.5 : 0;
  const values = moments.map(({ standing }) => (seat ? 2 * middle - standing : standing));
  const reach = length ? 0.5 : Math.ceil(Math.max(1, ...values.map(Math.abs)));
  /** @type {Intl.NumberFormatOptions} */
  const style = length ? { style: "percent" } : { signDisplay: "exceptZero" };
  const ticks = [-1, 0, 1].map((way) => middle + way * reach);
  return { values, ticks, labels: ticks.map((tick) => formatNumber(tick, 0, style)) };
}

/**
 * @param {HTMLElement} element gives the graph its size
 * @param {Report} report
 * @param {{seat: number, name: string}} player for whom up is good
 * @param {(index: number) => void} choose
 * @returns {(index: number) => void} moves the cursor
 */
export function mountGraph(element, report, { seat, name }, choose) {
  const { moments } = report;
  const { values, ticks, labels } = scaleOf(report, seat);
  const title = report.match_length
    ? gettext("%(name)s: chance of winning the match", { name })
    : gettext("%(name)s: expected lead in points", { name });
  const picture = svg("svg", { class: "chart equity-graph", role: "img", "aria-label": title });
  const cursor = svg("line", { class: "cursor", y1: MARGIN.top });
  const faults = [...moments.keys()].filter((index) => gradeOf(moments[index].loss) in MARKS);
  let [width, height, current] = [0, 0, 0];
  element.append(picture);

  const step = () => (width - MARGIN.left - MARGIN.right) / Math.max(moments.length - 1, 1);
  const x = (/** @type {number} */ index) => MARGIN.left + index * step();
  const y = (/** @type {number} */ value) =>
    MARGIN.top +
    ((height - MARGIN.top - MARGIN.bottom) * (ticks[2] - value)) / (ticks[2] - ticks[0]);

  /** @param {number} index */
  function drawMark(index) {
    const { loss, seat: culprit } = moments[index];
    const transform = `translate(${x(index)} ${y(values[index])})`;
    return svg("path", {
      class: `mark seat-${culprit}`,
      d: Reflect.get(MARKS, gradeOf(loss)),
      transform,
    });
  }

  function drawGames() {
    const starts = [...moments.keys()].filter((at) => moments[at].game !== moments[at - 1]?.game);
    return starts.slice(1).flatMap((start, index) => {
      const room = x(starts[index + 2] ?? moments.length) - x(start);
      const label = gettext("Game %(number)s", { number: moments[start].game });
      const behind = (values[start + Math.round(LABEL_PIXELS / 2 / step())] ?? 0) < ticks[1];
      const clear = behind ? y(ticks[2]) + 8 : y(ticks[0]) - 8;
      const place = { class: "game", x: x(start) + 4, y: clear };
      return [
        svg("line", { x1: x(start), x2: x(start), y1: y(ticks[0]), y2: y(ticks[2]) }),
        room > LABEL_PIXELS && svg("text", place, label),
      ];
    });
  }

  function draw() {
    ({ clientWidth: width, clientHeight: height } = element);
    const points = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
    const [left, right, level] = [x(0), x(moments.length - 1), y(ticks[1])];
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    fill(
      picture,
      svg("text", { class: "game", x: left, y: 8 }, title),
      svg("polygon", { points: `${left},${level} ${points} ${right},${level}` }),
      ...ticks.flatMap((tick, index) => [
        svg("line", { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
        svg("text", { class: "up", x: left - 6, y: y(tick) }, labels[index]),
      ]),
      ...drawGames(),
      svg("polyline", { points }),
      cursor,
      ...faults.map(drawMark),
    );
    point(current);
  }

  /** @param {number} index */
  function point(index) {
    current = index;
    const ends = { x1: x(index), x2: x(index), y2: height - MARGIN.bottom };
    for (const [end, value] of Object.entries(ends)) cursor.setAttribute(end, String(value));
  }

  picture.addEventListener("click", ({ clientX, clientY }) => {
    const box = picture.getBoundingClientRect();
    const [across, down] = [clientX - box.left, clientY - box.top];
    const away = (/** @type {number} */ at) => Math.hypot(x(at) - across, y(values[at]) - down);
    const [mark] = faults.filter((at) => away(at) < SNAP_PIXELS).sort((a, b) => away(a) - away(b));
    choose(mark ?? Math.round((across - MARGIN.left) / step()));
  });
  new ResizeObserver(draw).observe(element);
  return point;
}
