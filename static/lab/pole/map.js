/** The 162 boxes: a small grid of lean and spin for each place and speed of the cart. */

import { html, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { boxOf } from "./brains.js";
import { DEGREE } from "./physics.js";

/** @import { Brain } from "./brains.js" */
/** @import { Cart } from "./physics.js" */

// The middle of each box, where a network is sampled.
const POSITIONS = [-1.6, 0, 1.6];
const VELOCITIES = [1, 0, -1];
const ANGLES = [-9, -3.5, -0.5, 0.5, 3.5, 9].map((degrees) => degrees * DEGREE);
const SPINS = [80, 0, -80].map((degrees) => degrees * DEGREE);
const UNDECIDED = 0.1;

export function makeMap() {
  /** @type {Map<number, {cart: Cart, cell: HTMLElement}>} */
  const boxes = new Map();
  /** @type {HTMLElement | undefined} */
  let marked;

  /**
   * @param {number} position
   * @param {number} velocity
   */
  function makeGrid(position, velocity) {
    const cells = SPINS.flatMap((spin) =>
      ANGLES.map((angle) => {
        /** @type {Cart} */
        const cart = [position, velocity, angle, spin];
        const cell = html("span");
        boxes.set(boxOf(cart), { cart, cell });
        return cell;
      }),
    );
    return html("div", { class: "pole-boxes" }, ...cells);
  }

  const places = [gettext("On the left"), gettext("In the middle"), gettext("On the right")];
  const speeds = [gettext("Going right"), gettext("Slow"), gettext("Going left")];
  const element = html(
    "div",
    { class: "pole-map", role: "img", "aria-label": gettext("The value and push of each box") },
    html("span"),
    ...places.map((text) => html("small", {}, text)),
    ...VELOCITIES.flatMap((velocity, row) => [
      html("small", { class: "pole-sideways" }, speeds[row]),
      ...POSITIONS.map((position) => makeGrid(position, velocity)),
    ]),
  );

  return {
    element,
    /** @param {Brain} brain */
    paint(brain) {
      for (const [box, { cart, cell }] of boxes) {
        const [value, lean] = [brain.value(cart), brain.chanceOfRight(cart) - 0.5];
        cell.style.setProperty("--danger-share", `${100 * Math.min(1, Math.max(0, -value))}%`);
        cell.title = gettext("Box %(box)s: %(value)s", { box, value: formatNumber(value, 3) });
        setText(cell, Math.abs(lean) < UNDECIDED ? "·" : lean > 0 ? "→" : "←");
      }
    },
    number() {
      element.classList.add("numbered");
      for (const [box, { cell }] of boxes) setText(cell, String(box));
    },
    /** @param {number} box */
    mark(box) {
      const cell = boxes.get(box)?.cell;
      if (cell === marked) return;
      marked?.classList.remove("here");
      cell?.classList.add("here");
      marked = cell;
    },
  };
}
