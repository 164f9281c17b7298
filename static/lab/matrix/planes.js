/** Where a pair of policies lies: at one point of a square, or at two points of a triangle. */

import { svg } from "../../common/dom.js";
import { percent } from "../../common/figures.js";
import { gettext } from "../../common/i18n.js";
import { clamp } from "./dragging.js";
import { sum } from "./dynamics.js";

/**
 * @typedef {object} Plane
 * @property {SVGElement} area
 * @property {SVGElement[]} labels
 * @property {(policies: number[][]) => number[][]} pointsOf
 * @property {(policies: number[][], point: number, x: number, y: number) => number[][]} moved
 */

const [LEFT, RIGHT, TOP, BOTTOM] = [50, 306, 18, 274];
const CORNERS = [
  [160, 30],
  [14, 283],
  [306, 283],
];
// A move that starts with no probability at all could hardly gain any.
const LEAST = 0.01;

/** @param {number} share */
const both = (share) => [clamp(share, LEAST, 1 - LEAST), 1 - clamp(share, LEAST, 1 - LEAST)];

/**
 * @param {string[]} moves
 * @returns {Plane}
 */
export function square([move]) {
  const side = RIGHT - LEFT;
  const ticks = [0, 0.5, 1].flatMap((share) => [
    svg("text", { x: LEFT + side * share - 4 * share, y: BOTTOM + 14 }, percent(share)),
    svg("text", { class: "mx-up", x: LEFT - 5, y: BOTTOM - side * share }, percent(share)),
  ]);
  const under = { class: "mx-axis", "data-series": 0, x: LEFT + side / 2, y: BOTTOM + 35 };
  const turned = `translate(8 ${TOP + side / 2}) rotate(-90)`;
  const beside = { class: "mx-axis", "data-series": 1, transform: turned };
  const cross = `M${LEFT} ${TOP + side / 2}H${RIGHT}M${LEFT + side / 2} ${TOP}V${BOTTOM}`;
  return {
    area: svg("rect", { x: LEFT, y: TOP, width: side, height: side }),
    labels: [
      svg("path", { class: "mx-grid", d: cross }),
      ...ticks,
      svg("text", under, gettext("Row plays %(move)s", { move })),
      svg("text", beside, gettext("Column plays %(move)s", { move })),
    ],
    pointsOf: ([x, y]) => [[LEFT + side * x[0], BOTTOM - side * y[0]]],
    moved: (_policies, _point, x, y) => [both((x - LEFT) / side), both((BOTTOM - y) / side)],
  };
}

/** @param {number[]} policy */
const inTriangle = (policy) =>
  [0, 1].map((axis) => sum(policy.map((share, move) => share * CORNERS[move][axis])));

/**
 * @param {number} x
 * @param {number} y
 */
function policyAt(x, y) {
  const [[middle, top], [left, base], [right]] = CORNERS;
  const [first, lean] = [(base - y) / (base - top), (x - middle) / (right - left)];
  const shares = [first, (1 - first) / 2 - lean, (1 - first) / 2 + lean];
  const kept = shares.map((share) => Math.max(share, LEAST));
  return kept.map((share) => share / sum(kept));
}

/**
 * @param {string[]} moves
 * @returns {Plane}
 */
export function triangle(moves) {
  const centre = inTriangle([1 / 3, 1 / 3, 1 / 3]);
  const names = CORNERS.map(([x, y], at) => {
    const place = { x, y: y + (at ? 20 : -16), "text-anchor": ["middle", "start", "end"][at] };
    return svg("text", { class: "mx-axis", ...place }, moves[at]);
  });
  const spokes = CORNERS.map((corner) => `M${centre}L${corner}`).join("");
  return {
    area: svg("polygon", { points: CORNERS.join(" ") }),
    labels: [svg("path", { class: "mx-grid", d: spokes }), ...names],
    pointsOf: (policies) => policies.map(inTriangle),
    moved: (policies, point, x, y) =>
      policies.map((policy, at) => (at === point ? policyAt(x, y) : policy)),
  };
}
