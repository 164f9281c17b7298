/** Painting on a grid of squares: the strokes of a mouse or a finger, and the choice of a tool. */

import { html } from "./dom.js";

/** @typedef {[x: number, y: number]} Square */

/** How far from a square's middle a stroke must stray to turn, so that shaky lines come out straight. */
const TURNING = { mouse: 0.7, other: 1 };

/**
 * Reports every square of a stroke, each beside the one before. A finger paints only once it moves
 * or lifts, since a second one may join it to zoom.
 * @param {HTMLElement} element which the squares fill
 * @param {object} options
 * @param {() => number[]} options.size columns and rows
 * @param {(square: Square, isDragged: boolean) => void} options.paint
 * @param {() => void} [options.end] follows a stroke that has painted
 * @param {boolean} options.fingerDrags false if the element lets a finger scroll the page
 */
export function listenForStrokes(element, { size, paint, end, fingerDrags }) {
  /** @type {{pointer: number, at: Square, axis: number, hasBegun: boolean} | null} */
  let stroke = null;

  /** @param {PointerEvent} event in squares, of which the first has its middle at 0 */
  function placeOf({ clientX, clientY }) {
    const { left, top, width, height } = element.getBoundingClientRect();
    const parts = [(clientX - left) / width, (clientY - top) / height];
    return size().map((count, axis) => Math.min(Math.max(parts[axis] * count - 0.5, 0), count - 1));
  }

  function begin() {
    if (!stroke || stroke.hasBegun) return;
    stroke.hasBegun = true;
    paint([...stroke.at], false);
  }

  function stop() {
    const hasPainted = stroke?.hasBegun;
    stroke = null;
    if (hasPainted) end?.();
  }

  element.addEventListener("pointerdown", (event) => {
    stop();
    if (!event.isPrimary || event.button !== 0) return;
    const [x, y] = placeOf(event).map(Math.round);
    stroke = { pointer: event.pointerId, at: [x, y], axis: -1, hasBegun: false };
    element.setPointerCapture(event.pointerId);
    if (event.pointerType === "mouse") begin();
  });
  element.addEventListener("pointermove", (event) => {
    const isMouse = event.pointerType === "mouse";
    if (event.pointerId !== stroke?.pointer || !(isMouse || fingerDrags)) return;
    const [place, turning] = [placeOf(event), isMouse ? TURNING.mouse : TURNING.other];
    while (stroke) {
      const { at, axis: along } = stroke;
      const excess = [0, 1].map(
        (axis) => Math.abs(place[axis] - at[axis]) - (axis === along ? 0.51 : turning),
      );
      const axis = excess[1] > excess[0] ? 1 : 0;
      if (excess[axis] < 0) return;
      begin();
      at[axis] += Math.sign(place[axis] - at[axis]);
      stroke.axis = axis;
      paint([...at], true);
    }
  });
  element.addEventListener("pointerup", (event) => {
    if (event.pointerId !== stroke?.pointer) return;
    begin();
    stop();
  });
  element.addEventListener("pointercancel", stop);
}

/**
 * Radio buttons with pictures, styled by painting.css. The first is chosen.
 * @param {string} label
 * @param {{kind: string, name: string, picture: HTMLElement}[]} tools
 */
export function mountToolPicker(label, tools) {
  const inputs = tools.map(({ kind }, at) =>
    html("input", { type: "radio", name: "tool", value: kind, checked: !at }),
  );
  const labels = tools.map(({ name, picture }, at) =>
    html("label", { title: name }, inputs[at], picture, html("span", {}, name)),
  );
  const group = { class: "paint-tools", role: "radiogroup", "aria-label": label };
  return {
    element: html("div", group, ...labels),
    chosen: () => (inputs.find((input) => input.checked) ?? inputs[0]).value,
    /** @param {number} at */
    choose: (at) => (inputs[at].checked = true),
  };
}
