import { svg } from "../../common/dom.js";
import { put } from "./layout.js";

/** @import { Layout } from "./layout.js" */
/** @import { View } from "./types.js" */

const SQUARE = { x: -43, y: -43, width: 86, height: 86, rx: 14 };

/** The doubling cube: on the bar, at its owner's end, or out on the felt while it is offered. */
export class Cube {
  #value = svg("text");
  element = svg(
    "g",
    { class: "bg-cube" },
    svg(
      "g",
      {},
      svg("rect", { class: "shadow", ...SQUARE, y: -37 }),
      svg("rect", { class: "body", ...SQUARE }),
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
}
