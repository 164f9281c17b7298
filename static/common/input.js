/** A page's shortcuts, and directions from keys and swipes. */

import { isTaken } from "./dom.js";

/** @typedef {"N" | "E" | "S" | "W"} Direction */

const SWIPE_PIXELS = 22;

/** @type {Record<string, Direction>} */
const KEYS = { ArrowUp: "N", ArrowRight: "E", ArrowDown: "S", ArrowLeft: "W" };
/** @type {Record<string, Direction>} By place, so that they form a cross on any layout. */
const KEY_PLACES = { KeyW: "N", KeyD: "E", KeyS: "S", KeyA: "W" };

/**
 * @param {(key: string, event: KeyboardEvent) => boolean} press gets letters in lower case, and
 *   says whether the key did something
 * @param {(event: KeyboardEvent) => unknown} [repeats] whether a key that is held counts again
 */
export function listenForShortcuts(press, repeats = ({ key }) => key.startsWith("Arrow")) {
  let used = false;
  document.addEventListener("keydown", (event) => {
    if (isTaken(event)) return;
    // A held space bar must not roll, move and confirm in one go, nor scroll the page.
    if (!event.repeat || repeats(event)) used = press(keyOf(event), event);
    if (used) event.preventDefault();
  });
  // A clicked button would keep the space bar and the arrows from the shortcuts.
  document.addEventListener("click", ({ detail: clicks }) => {
    const focused = document.activeElement;
    const holdsKeys = focused?.matches(":is(button, summary, [type=checkbox]):not(dialog *)");
    if (clicks && holdsKeys && focused instanceof HTMLElement) focused.blur();
  });
  // So would a list, such as the paces. Whoever chooses by keys still needs them there.
  let isByKeys = false;
  document.addEventListener("keydown", () => (isByKeys = true));
  document.addEventListener("pointerdown", () => (isByKeys = false));
  document.addEventListener("change", ({ target }) => {
    const isList = target instanceof HTMLSelectElement && !target.closest("dialog");
    if (isList && !isByKeys) target.blur();
  });
}

/** @param {KeyboardEvent} event */
export const keyOf = ({ key }) => (key.length === 1 ? key.toLowerCase() : key);

/**
 * @param {KeyboardEvent} event
 * @returns {Direction | undefined}
 */
export function directionOfKey(event) {
  return KEYS[event.key] ?? KEY_PLACES[event.code];
}

/**
 * Report each swipe once, as soon as its direction is clear.
 * @param {HTMLElement} element
 * @param {(direction: Direction) => void} report
 * @param {boolean} [chained] whether a finger that stays down can go on to swipe again
 */
export function listenForSwipes(element, report, chained = false) {
  /** @type {PointerEvent | null} */
  let start = null;

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== start?.pointerId) return;
    const [right, down] = [event.clientX - start.clientX, event.clientY - start.clientY];
    const far = Math.hypot(right, down) >= SWIPE_PIXELS;
    if (event.type === "pointerup") start = null;
    else if (far) start = chained ? event : null;
    if (!far) return;
    if (Math.abs(right) > Math.abs(down)) report(right > 0 ? "E" : "W");
    else report(down > 0 ? "S" : "N");
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    start = event;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", follow);
  element.addEventListener("pointerup", follow);
  element.addEventListener("pointercancel", () => (start = null));
}
