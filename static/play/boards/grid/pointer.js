/** Turns a mouse or a finger on a board's picture into spots. */

import { PITCH, spotAt } from "./layout.js";

/** @import { Point, Spot } from "./types.js" */

/** Closer cells than this are too easily missed by a finger. */
const SURE_PIXELS = 42;

/**
 * @typedef {object} Touch
 * @property {Point} point
 * @property {string | null} spot
 * @property {boolean} isImprecise whether it may well have been meant for a neighbour
 */

/**
 * @param {SVGSVGElement} picture
 * @param {() => Iterable<Spot>} spots
 * @param {Partial<Record<"down" | "drag" | "up" | "hover", (touch: Touch) => void>>} listener
 *   a press that is cancelled goes up on no spot
 */
export function followPointer(picture, spots, listener) {
  /** @type {number | null} */
  let pressed = null;

  /**
   * @param {PointerEvent} event
   * @returns {Touch}
   */
  function locate({ clientX, clientY, pointerType, type }) {
    const matrix = picture.getScreenCTM() ?? new DOMMatrix();
    const point = new DOMPoint(clientX, clientY).matrixTransform(matrix.inverse());
    const isGone = type === "pointercancel" || type === "pointerleave";
    const spot = isGone ? null : spotAt(spots(), point);
    const isImprecise = pointerType === "touch" && matrix.a * PITCH < SURE_PIXELS;
    return { point, spot: spot?.name ?? null, isImprecise };
  }

  picture.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary) return;
    pressed = event.pointerId;
    picture.setPointerCapture(pressed);
    listener.down?.(locate(event));
  });
  for (const type of /** @type {const} */ (["pointermove", "pointerleave"])) {
    picture.addEventListener(type, (event) => {
      if (event.pointerId === pressed) listener.drag?.(locate(event));
      else if (event.pointerType === "mouse") listener.hover?.(locate(event));
    });
  }
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    picture.addEventListener(type, (event) => {
      if (event.pointerId !== pressed) return;
      pressed = null;
      listener.up?.(locate(event));
    });
  }
}
