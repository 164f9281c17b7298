/** Reads mouse, pen and finger as taps, drags and hovers. */

/** @import { Spot } from "./layout.js" */

/**
 * @typedef {object} Gestures
 * @property {(spot: Spot | null) => void} point the pointer rests or presses here, or has left
 * @property {(spot: Spot, target: Element) => void} tap
 * @property {(from: Spot, to: Spot) => void} drag
 * @property {(from: Spot, to: Spot | null) => void} drop `to` is null if the drag was cut off
 */

const DRAG_PIXELS = 7;

/**
 * @param {SVGSVGElement} picture
 * @param {Gestures} gestures
 */
export function watchPointer(picture, gestures) {
  /** @type {{event: PointerEvent, spot: Spot, target: Element, dragging: boolean} | null} */
  let press = null;

  /** @param {PointerEvent} event */
  function spotOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (press?.event.pointerId !== event.pointerId) return;
    const { spot, target, dragging } = press;
    const lifted = event.type === "pointerup";
    press = null;
    if (dragging) gestures.drop(spot, lifted ? spotOf(event) : null);
    else if (lifted) gestures.tap(spot, target);
    gestures.point(event.pointerType === "mouse" ? spotOf(event) : null);
  }

  picture.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary || !(event.target instanceof Element)) return;
    press = { event, spot: spotOf(event), target: event.target, dragging: false };
    picture.setPointerCapture(event.pointerId);
    gestures.point(press.spot);
  });
  picture.addEventListener("pointermove", (event) => {
    if (!press) gestures.point(spotOf(event));
    if (press?.event.pointerId !== event.pointerId) return;
    const { clientX, clientY } = press.event;
    press.dragging ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > DRAG_PIXELS;
    if (press.dragging) gestures.drag(press.spot, spotOf(event));
  });
  picture.addEventListener("pointerup", release);
  picture.addEventListener("pointercancel", release);
  picture.addEventListener("pointerleave", () => press || gestures.point(null));
  // A long press on a checker shows its targets, and must not open the browser's menu.
  picture.addEventListener("contextmenu", (event) => press && event.preventDefault());
}
