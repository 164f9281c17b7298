/** The time left in a heat. The server tells it every few seconds, and this counts in between. */

import { formatTime } from "../common/figures.js";
import { setText } from "../common/dom.js";

/** @import { Countdown } from "./types.js" */

const TICK_MILLISECONDS = 250;

/**
 * @param {HTMLElement} element
 * @returns {(clock: Countdown | undefined) => void}
 */
export function mountCountdown(element) {
  /** @type {Countdown | undefined} */
  let told;
  let [toldAt, timer] = [0, 0];

  function draw() {
    clearTimeout(timer);
    element.hidden = !told;
    if (!told) return;
    const passed = told.running ? (performance.now() - toldAt) / 1000 : 0;
    setText(element, formatTime(told.seconds - passed));
    if (told.running) timer = setTimeout(draw, TICK_MILLISECONDS);
  }

  return (clock) => {
    if (clock?.seconds !== told?.seconds || clock?.running !== told?.running) {
      [told, toldAt] = [clock, performance.now()];
      draw();
    }
  };
}
