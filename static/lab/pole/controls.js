/** The buttons and keys under the cart. */

import { button, html, isTaken, setText } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1 };

/**
 * @param {object} on
 * @param {(way: number) => void} on.press a side is pressed, or with 0 let go
 * @param {() => void} on.swap
 * @param {() => void} on.pause
 * @param {AbortSignal} signal
 */
export function makeControls(on, signal) {
  const [left, right] = [-1, 1].map((way) => {
    const side = html("button", { type: "button", class: "button pole-side" });
    side.addEventListener("pointerdown", (event) => {
      side.setPointerCapture(event.pointerId);
      on.press(way);
    });
    side.addEventListener("lostpointercapture", () => on.press(0));
    side.addEventListener("keydown", ({ key, repeat }) => {
      if (!repeat && (key === "Enter" || key === " ")) on.press(way);
    });
    side.addEventListener("contextmenu", (event) => event.preventDefault());
    return side;
  });
  const [swap, pause] = [button("", on.swap, "primary"), button("", on.pause)];
  const element = html("div", { class: "pole-controls" }, left, right, swap, pause);

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (!(event.key in KEYS) || isTaken(event)) return;
    event.preventDefault();
    if (!event.repeat) on.press(KEYS[event.key]);
    held = event.key;
  }
  let held = "";
  document.addEventListener("keydown", press, { signal });
  document.addEventListener(
    "keyup",
    // Whoever rolls from one arrow to the other lets go of the first one last.
    ({ key }) => (key in KEYS && key !== held) || on.press(0),
    { signal },
  );

  return {
    element,
    /** @param {{byHand: boolean, paused: boolean}} state */
    draw({ byHand, paused }) {
      setText(left, byHand ? gettext("← Push") : gettext("← Shove"));
      setText(right, byHand ? gettext("Push →") : gettext("Shove →"));
      setText(swap, byHand ? gettext("Hand it back") : gettext("Try it yourself"));
      setText(pause, paused ? gettext("Run the cart") : gettext("Hold the cart"));
    },
  };
}
