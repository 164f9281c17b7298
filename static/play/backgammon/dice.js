/** The dice and the doubling cube. */

import { fill, svg } from "../../common/dom.js";
import { glide } from "../../common/motion.js";
import { put } from "./layout.js";

/** @import { Layout } from "./layout.js" */
/** @import { View } from "./types.js" */

/**
 * @typedef {object} Roll
 * @property {number} seat
 * @property {number[]} dice two values, in the order to show
 * @property {number[]} used the values played so far
 * @property {number[]} [throwers] each die's seat, for a game's opening roll
 */

const CUBE = { x: -43, y: -43, width: 86, height: 86, rx: 14 };
const SIZE = 104;
const GAP = 18;
const PIP_SPACING = 27;
/** Each face's pips, as cells of a three by three grid. */
const FACES = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/**
 * @param {number} value
 * @param {number} seat
 * @param {boolean} used
 */
function drawDie(value, seat, used) {
  const square = { x: -SIZE / 2, y: -SIZE / 2, width: SIZE, height: SIZE, rx: 22 };
  const pips = FACES[value].map((cell) => {
    const [cx, cy] = [cell % 3, Math.floor(cell / 3)].map((line) => (line - 1) * PIP_SPACING);
    return svg("circle", { cx, cy, r: 10 });
  });
  return svg(
    "g",
    { class: `bg-die seat-${seat}${used ? " used" : ""}`, "data-value": value },
    svg("rect", { class: "shadow", ...square, y: square.y + 7 }),
    svg("rect", { class: "body", ...square }),
    ...pips,
  );
}

export class Dice {
  element = svg("g", { class: "bg-dice" });

  /**
   * A double shows as four dice, so that each move has its own.
   * @param {Layout} layout
   * @param {Roll | null} roll
   */
  draw(layout, roll) {
    if (!roll) {
      fill(this.element);
      return;
    }
    const { seat, dice, used, throwers } = roll;
    const double = dice[0] === dice[1];
    const values = double ? [...dice, ...dice] : dice;
    const drawn = values.map((value, index) => {
      const x = (index - (values.length - 1) / 2) * (SIZE + GAP);
      const spent = double ? index < used.length : used.includes(value);
      const die = drawDie(value, throwers?.[index] ?? seat, spent);
      return svg("g", { transform: `translate(${x})` }, die);
    });
    const reach = values.length * (SIZE + GAP) + 2 * GAP;
    const target = { class: "bg-touch", x: -reach / 2, y: -70, width: reach, height: 140 };
    fill(this.element, ...drawn, svg("rect", target));
    put(this.element, layout.half(seat));
  }

  /**
   * Tumble the dice in from their thrower's side.
   * @param {boolean} near
   * @param {number} duration in milliseconds
   */
  tumble(near, duration) {
    const way = near ? 1 : -1;
    const throws = [...this.element.querySelectorAll(".bg-die")].map((die, index) => {
      const spin = index % 2 ? 400 : -330;
      const thrown = `translate(${way * 90}px, ${way * 330}px) rotate(${spin}deg) scale(1.4)`;
      const bounced = `translate(0, ${way * -26}px) rotate(${spin / 12}deg) scale(1)`;
      const tumbling = [
        { offset: 0, transform: thrown, opacity: 0 },
        { offset: 0.75, transform: bounced, opacity: 1 },
      ];
      // A double's extra dice appear once the real ones have landed.
      const appearing = [0, 0.9].map((offset) => ({ offset, opacity: 0 }));
      return glide(die, index < 2 ? tumbling : appearing, duration, "ease-out");
    });
    return Promise.all(throws);
  }
}

/** The doubling cube: on the bar, at its owner's end, or out on the felt while it is offered. */
export class Cube {
  #value = svg("text");
  element = svg(
    "g",
    { class: "bg-cube" },
    svg(
      "g",
      {},
      svg("rect", { class: "shadow", ...CUBE, y: -37 }),
      svg("rect", { class: "body", ...CUBE }),
      this.#value,
    ),
  );

  /**
   * @param {Layout} layout
   * @param {View} view
   * @param {number} duration in milliseconds
   */
  draw(layout, { cube, cube_owner: owner, phase, turn, crawford, length }, duration) {
    this.element.toggleAttribute("hidden", cube === null || crawford || length === 1);
    const offered = phase === "doubled" || phase === "beavered";
    const value = (cube ?? 1) * (offered ? 2 : 1);
    this.#value.textContent = String(value === 1 ? 64 : value);
    this.#value.setAttribute("font-size", String(Math.min(52, 125 / String(value).length)));
    this.element.classList.toggle("offered", offered);
    this.element.style.setProperty("--slide", `${duration}ms`);
    put(
      this.element,
      offered ? layout.half(phase === "doubled" ? turn : 1 - turn) : layout.cube(owner),
    );
  }

  /** @param {number} duration in milliseconds */
  turnOver(duration) {
    const lifted = { offset: 0.55, transform: "scale(2.1) rotate(-90deg)" };
    glide(this.element.children[0], [{ offset: 0, transform: "scale(1) rotate(-270deg)" }, lifted], duration);
  }
}
