/** The cart on its track, and the strip of internal reinforcement. Lengths are centimetres. */

import { svg } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { ANGLE_LIMIT, DEGREE, TRACK_LIMIT } from "./physics.js";
import { KEPT_SIGNALS } from "./rig.js";

/** @import { Rig } from "./rig.js" */

/** Longer than the real metre, so that a degree can be seen. */
const POLE = 170;
const HALF_CART = 30;
const END = 100 * TRACK_LIMIT + HALF_CART;
const STRIP = { width: 4 * KEPT_SIGNALS, reach: 44 };

export function makeTrack() {
  const [x, y] = [POLE * Math.sin(ANGLE_LIMIT), -POLE * Math.cos(ANGLE_LIMIT)];
  const pole = svg("line", { class: "pole-pole", y2: -POLE });
  const arrow = svg("path", { class: "pole-push", d: "M-66 13h27m-10-9 10 9-10 9" });
  const cart = svg(
    "g",
    { class: "pole-cart" },
    svg("path", { class: "pole-safe", d: `M0 0 ${-x} ${y}A${POLE} ${POLE} 0 0 1 ${x} ${y}z` }),
    pole,
    svg("rect", { x: -HALF_CART, width: 2 * HALF_CART, height: 26, rx: 6 }),
    ...[-17, 17].map((cx) => svg("circle", { cx, cy: 29, r: 8 })),
    svg("circle", { r: 5 }),
    arrow,
  );
  const rail = svg("path", { class: "pole-rail", d: `M${-END} 8v31H${END}V8M0 39v7` });
  const viewBox = `${-END - 10} ${-POLE - 10} ${2 * END + 20} ${POLE + 60}`;
  const label = gettext("A pole hinged to a cart on a track");
  const element = svg(
    "svg",
    { class: "pole-track", viewBox, role: "img", "aria-label": label },
    rail,
    cart,
  );

  /** @param {Rig} rig */
  function draw({ cart: [position, , angle], push, failed }) {
    cart.setAttribute("transform", `translate(${100 * position})`);
    pole.setAttribute("transform", `rotate(${angle / DEGREE})`);
    arrow.setAttribute("transform", `scale(${failed ? 0 : push} 1)`);
    element.classList.toggle("failed", failed);
  }
  return { element, draw };
}

export function makeStrip() {
  const { width, reach } = STRIP;
  const [better, worse] = ["pole-better", "pole-worse"].map((name) => svg("path", { class: name }));
  const element = svg(
    "svg",
    {
      class: "pole-strip",
      viewBox: `0 ${-reach} ${width} ${2 * reach}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    },
    svg("line", { x2: width }),
    better,
    worse,
  );

  /** @param {Rig} rig */
  function draw({ signals }) {
    /** @param {number} sign */
    const bars = (sign) =>
      signals.map((signal, at) => {
        // By the square root, since most signals are far smaller than a failure's.
        const height = sign * reach * Math.min(1, Math.sqrt(sign * signal));
        return height ? `M${width - 4 * (signals.length - at) + 2} 0v${-height}` : "";
      });
    better.setAttribute("d", bars(1).join(""));
    worse.setAttribute("d", bars(-1).join(""));
  }
  return { element, draw };
}
