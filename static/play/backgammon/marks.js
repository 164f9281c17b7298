/** What is drawn over the board to explain it: a checker's targets, and a play as arrows. */

import { svg } from "../../common/dom.js";
import { CHECKER } from "./layout.js";
import { OFF, hits, moved } from "./position.js";
import { triangle } from "./surface.js";

/** @import { Layout, Spot } from "./layout.js" */
/** @import { Hop, Sides } from "./types.js" */

const HEAD = 46;

/**
 * @param {Layout} layout
 * @param {Sides} sides
 * @param {number} seat
 * @param {number} target
 */
function landing(layout, sides, seat, target) {
  return layout.spot(seat, target, sides[seat][target]);
}

/**
 * The glow under the checkers of a place that can be reached.
 * @param {Layout} layout
 * @param {number} seat
 * @param {number} target
 */
export function drawGlow(layout, seat, target) {
  return target === OFF
    ? svg("rect", { class: "bg-glow", ...layout.tray(seat), rx: 10 })
    : svg("path", { class: "bg-glow", d: triangle(layout, seat, target) });
}

/**
 * A ring where a checker would land, crossed if it would hit.
 * @param {Layout} layout
 * @param {Sides} sides
 * @param {number} seat
 * @param {number} target
 */
export function drawLanding(layout, sides, seat, target) {
  const { x, y } = landing(layout, sides, seat, target);
  return svg(
    "g",
    { class: "bg-landing", "data-target": target, transform: `translate(${x} ${y})` },
    svg("circle", { r: target === OFF ? 20 : CHECKER / 2 - 6 }),
    hits(sides, seat, target) && svg("path", { d: "M-16 -16 16 16M16 -16 -16 16" }),
  );
}

/**
 * An arrow that bows towards the middle of the board.
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} middle
 */
function drawArrow(from, to, middle) {
  const sameRow = from.y > middle === to.y > middle;
  const bow = sameRow ? Math.sign(middle - from.y) * (30 + Math.abs(to.x - from.x) / 4) : 0;
  const bend = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 + bow };
  const angle = Math.atan2(to.y - bend.y, to.x - bend.x);
  const neck = { x: to.x - HEAD * Math.cos(angle), y: to.y - HEAD * Math.sin(angle) };
  const d = `M${from.x} ${from.y}Q${bend.x} ${bend.y} ${neck.x} ${neck.y}`;
  const head = {
    d: `M0 0 ${-HEAD} -25V25z`,
    transform: `translate(${to.x} ${to.y}) rotate(${(angle * 180) / Math.PI})`,
  };
  const layers = ["outline", "ink"].map((name) =>
    svg("g", { class: name }, svg("path", { class: "shaft", d }), svg("path", head)),
  );
  return svg("g", { class: "bg-arrow" }, ...layers);
}

/**
 * @param {Layout} layout
 * @param {Sides} sides before the play
 * @param {number} seat
 * @param {Hop[]} hops
 */
export function drawPlay(layout, sides, seat, hops) {
  const parts = hops.map(([origin, target], index) => {
    const before = moved(sides, seat, hops.slice(0, index));
    const count = before[seat][origin];
    const from = layout.spot(seat, origin, count - 1, Math.max(count, sides[seat][origin]));
    const arrow = drawArrow(from, landing(layout, before, seat, target), layout.height / 2);
    return { ring: drawLanding(layout, before, seat, target), arrow };
  });
  return [...parts.map(({ ring }) => ring), ...parts.map(({ arrow }) => arrow)];
}
