/** Balancing the pole oneself, in slow motion. */

import { fill, html, isTaken } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { createCart, rigWith } from "./cart.js";

const SLOW_MOTION = 0.2;
/** @type {Record<string, number>} */
const KEYS = { a: -1, d: 1 };

/**
 * @param {HTMLElement} element
 * @returns {import("../types.js").Exhibit}
 */
export function mount(element) {
  const [rig, closing] = [rigWith(), new AbortController()];
  const cart = createCart(SLOW_MOTION, ({ hand, steps }) => Boolean(hand || steps));

  /** @param {number} way 0 lets go */
  function push(way) {
    rig.hand = way;
    cart.run(rig);
  }

  const sides = [gettext("← Push"), gettext("Push →")].map((label, at) => {
    const key = html("kbd", { class: "with-keyboard" }, "AD"[at]);
    const side = html("button", { type: "button", class: "button large pole-side" }, label, key);
    side.addEventListener("pointerdown", (event) => {
      side.setPointerCapture(event.pointerId);
      push(2 * at - 1);
    });
    side.addEventListener("lostpointercapture", () => push(0));
    side.addEventListener("contextmenu", (event) => event.preventDefault());
    return side;
  });

  // The arrow keys turn the lesson's pages.
  /** @param {KeyboardEvent} event */
  function press(event) {
    const way = KEYS[event.key.toLowerCase()];
    if (!way || isTaken(event)) return;
    if (event.type === "keydown") push(way);
    else if (way === rig.hand) push(0);
  }
  document.addEventListener("keydown", press, { signal: closing.signal });
  document.addEventListener("keyup", press, { signal: closing.signal });

  cart.element.append(html("div", { class: "lesson-cart-buttons" }, ...sides));
  fill(element, cart.element);
  rig.hand = 0;
  rig.restart();
  cart.run(rig);
  return {
    show() {},
    close() {
      closing.abort();
      cart.close();
    },
  };
}
