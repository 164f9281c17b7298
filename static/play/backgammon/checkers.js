/** The thirty checkers. Given a position, each slides to where it is needed. */

import { svg } from "../../common/dom.js";
import { CHECKER, put } from "./layout.js";
import { BAR, CHECKERS, OFF } from "./position.js";

/** @import { Layout, Spot } from "./layout.js" */
/** @import { Sides } from "./types.js" */

const RADIUS = CHECKER / 2 - 1.5;
const COUNTED_FROM = 6;

/** @param {number} seat */
function drawChecker(seat) {
  const face = svg(
    "g",
    { class: "face" },
    svg("circle", { class: "shadow", r: RADIUS + 2, cx: 1, cy: 5 }),
    svg("circle", { class: "body", r: RADIUS }),
    svg("circle", { class: "dish", r: RADIUS * 0.64 }),
    svg("path", { class: "gleam", d: "M-35 -14A38 38 0 0 1 6 -37" }),
    svg("circle", { class: "dot", r: 9 }),
    svg("text"),
  );
  const edge = svg("rect", { class: "body edge", x: -44, y: -13, width: 88, height: 26, rx: 7 });
  return svg("g", { class: `bg-checker seat-${seat}` }, face, edge);
}

export class Checkers {
  element = svg("g");
  /** For each seat and place, its checkers from the bottom up. */
  #stacks = [0, 1].map((seat) =>
    Array.from({ length: BAR + 1 }, (_, place) =>
      Array.from({ length: place === OFF ? CHECKERS : 0 }, () =>
        this.element.appendChild(drawChecker(seat)),
      ),
    ),
  );

  /**
   * @param {Layout} layout
   * @param {Sides} sides
   * @param {number} duration in milliseconds
   */
  arrange(layout, sides, duration) {
    const travellers = sides.flatMap((side, seat) => this.#restack(this.#stacks[seat], side));
    this.element.append(...travellers);
    this.element.style.setProperty("--slide", `${duration}ms`);
    // An element that was just reinserted has no style to start a transition from.
    if (travellers.length && duration) this.element.getBoundingClientRect();
    this.#stacks.forEach((stacks, seat) =>
      stacks.forEach((stack, place) =>
        stack.forEach((checker, index) => {
          const counted = place !== OFF && index === stack.length - 1 && index + 1 >= COUNTED_FROM;
          checker.dataset.place = String(place);
          checker.classList.remove("held");
          checker.getElementsByTagName("text")[0].textContent = counted ? String(index + 1) : "";
          put(checker, layout.spot(seat, place, index, stack.length));
        }),
      ),
    );
  }

  /**
   * Give a class to the top checker of each listed place, and to no other.
   * A place listed twice marks two.
   * @param {"movable" | "selected" | "moved"} name
   * @param {number} seat
   * @param {number[]} places
   */
  mark(name, seat, places) {
    for (const checker of this.element.children) checker.classList.remove(name);
    for (const place of places) {
      const unmarked = this.#stacks[seat][place].findLast((each) => !each.classList.contains(name));
      unmarked?.classList.add(name);
    }
  }

  /**
   * Hold a stack's top checker at a spot, until the next `arrange`.
   * @param {number} seat
   * @param {number} place
   * @param {Spot} spot
   */
  hold(seat, place, spot) {
    const checker = this.#stacks[seat][place].at(-1);
    if (!checker) return;
    if (checker !== this.element.lastChild) this.element.append(checker);
    checker.classList.add("held");
    put(checker, spot);
  }

  /**
   * @param {SVGGElement[][]} stacks
   * @param {number[]} side
   * @returns {SVGGElement[]} the checkers that changed place
   */
  #restack(stacks, side) {
    const travellers = stacks.flatMap((stack, place) => stack.splice(side[place]));
    const spare = [...travellers];
    stacks.forEach((stack, place) => stack.push(...spare.splice(0, side[place] - stack.length)));
    return travellers;
  }
}
