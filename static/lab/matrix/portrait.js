/** The path of the two policies, with a bead that travels it and a start that can be dragged. */

import { fill, svg } from "../../common/dom.js";
import { percent } from "../../common/figures.js";
import { gettext } from "../../common/i18n.js";
import { prefersReducedMotion } from "../../common/motion.js";
import { makeKnob } from "./dragging.js";
import { square, triangle } from "./planes.js";

const MILLISECONDS_A_STEP = 160;
const STRIDES = [5.12, 5.12];

/**
 * @param {HTMLElement} element
 * @param {string[]} moves two or three
 * @param {(start: number[][]) => void} choose
 * @returns {(path: number[][][]) => void} draws
 */
export function mountPortrait(element, moves, choose) {
  const isSquare = moves.length === 2;
  const plane = isSquare ? square(moves) : triangle(moves);
  const picture = svg("svg", { class: "mx-picture", viewBox: "0 0 320 320" });
  const titles = isSquare
    ? [gettext("Start")]
    : [gettext("Row’s start"), gettext("Column’s start")];
  const marks = isSquare ? [""] : ["x", "y"];
  /** @type {number[][]} */
  let start = [];

  const trails = titles.map((_, at) => {
    // Of two knobs, neither can claim a press on the area.
    const area = isSquare ? plane.area : svg("g");
    const knob = makeKnob(picture, area, STRIDES, (x, y) => choose(plane.moved(start, at, x, y)));
    const [line, dots, bead] = [svg("polyline"), svg("path"), svg("circle", { r: 5 })];
    const series = String(isSquare ? 2 : at);
    knob.element.dataset.series = series;
    knob.element.append(svg("text", { y: -1 }, marks[at]));
    const group = svg("g", { class: "mx-trail", "data-series": series }, line, dots, bead);
    return { knob, line, dots, bead, group };
  });
  plane.area.classList.add("mx-ground");
  const knobs = trails.map(({ knob }) => knob.element);
  fill(picture, plane.area, ...plane.labels, ...trails.map(({ group }) => group), ...knobs);
  fill(element, picture);

  return (path) => {
    [start] = path;
    const placed = path.map(plane.pointsOf);
    trails.forEach(({ knob, line, dots, bead }, at) => {
      const points = placed.map((each) => each[at].map((value) => Number(value.toFixed(2))));
      const shares = isSquare ? start.map(([first]) => first) : start[at];
      const said = shares.map((share) => percent(share)).join(", ");
      knob.put(placed[0][at], `${titles[at]}: ${said}`);
      line.setAttribute("points", points.join(" "));
      dots.setAttribute("d", points.map((point) => `M${point}h0`).join(""));
      travel(bead, points);
    });
  };
}

/**
 * With reduced motion the bead rests at the end.
 * @param {SVGElement} bead
 * @param {number[][]} points
 */
function travel(bead, points) {
  const frames = points.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)` }));
  for (const animation of bead.getAnimations()) animation.cancel();
  bead.style.transform = frames[frames.length - 1].transform;
  if (prefersReducedMotion()) return;
  bead.animate(frames, { duration: MILLISECONDS_A_STEP * frames.length, iterations: Infinity });
}
