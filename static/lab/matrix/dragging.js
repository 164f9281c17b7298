/** Dragging in a picture, by mouse, finger or arrow keys. */

import { svg } from "../../common/dom.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * A knob that jumps to wherever `area` is pressed, and follows from there. A finger on the area
 * beside the knob may still scroll the page, so it counts only once it has tapped.
 * @param {SVGSVGElement} picture
 * @param {SVGElement} area
 * @param {number[]} strides of an arrow key, across and down
 * @param {(x: number, y: number) => void} move asks for a new place, in the picture's units
 */
export function makeKnob(picture, area, strides, move) {
  const element = svg(
    "g",
    { class: "mx-knob", tabindex: 0, role: "application" },
    svg("circle", { class: "mx-grip", r: 22 }),
    svg("circle", { r: 8 }),
  );
  let place = [0, 0];

  /** @param {MouseEvent} event */
  function follow({ clientX, clientY }) {
    const inverse = picture.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(inverse);
    move(x, y);
  }
  /** @param {PointerEvent} event */
  function grab(event) {
    if (event.button) return;
    element.setPointerCapture(event.pointerId);
    if (event.currentTarget === area) follow(event);
  }

  area.classList.add("mx-area");
  area.addEventListener("pointerdown", (event) => event.pointerType !== "touch" && grab(event));
  area.addEventListener("click", follow);
  element.addEventListener("pointerdown", grab);
  element.addEventListener("pointermove", (event) => {
    if (element.hasPointerCapture(event.pointerId)) follow(event);
  });
  // Browsers ignore touch-action inside an SVG.
  element.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  element.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    move(place[0] + arrow[0] * strides[0], place[1] + arrow[1] * strides[1]);
  });

  return {
    element,
    /**
     * @param {number[]} at
     * @param {string} label says what it is and where it stands
     */
    put(at, label) {
      place = at;
      element.setAttribute("transform", `translate(${at.join(" ")})`);
      element.setAttribute("aria-label", label);
    },
  };
}
