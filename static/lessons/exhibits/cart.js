/** The lab's cart on its track, with the seconds that its pole has stood. */

import { html, setText } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";
import { STEP_SECONDS } from "../../lab/pole/physics.js";
import { Rig } from "../../lab/pole/rig.js";
import { makeTrack } from "../../lab/pole/track.js";

const REST_SECONDS = 0.9;
const LONGEST_FRAME_SECONDS = 0.1;
const BOXES = 162;

/** @param {number[]} actor a weight for each box */
export function rigWith(actor = Array(BOXES).fill(0)) {
  const weights = { actor, critic: Array(BOXES).fill(0) };
  return new Rig({ method: "critic", weights, discount: 1, friction: false });
}

/**
 * @param {number} speed 1 is real time
 * @param {(rig: Rig) => boolean} isRunning the cart draws nothing while this is false
 */
export function createCart(speed, isRunning) {
  const [track, status] = [makeTrack(), html("p", { class: "lesson-cart-time" })];
  const styles = new URL("../../lab/pole/panel.css", import.meta.url).pathname;
  const link = html("link", { rel: "stylesheet", href: styles });
  const element = html("div", { class: "lesson-cart" }, link, track.element, status);
  let rig = rigWith();
  let [due, drawnAt, request] = [0, 0, 0];

  /** @param {number} steps */
  const seconds = (steps) => formatNumber((steps * STEP_SECONDS) / speed, 1);

  /** @param {number} now in milliseconds */
  function frame(now) {
    due += Math.min((now - drawnAt) / 1000, LONGEST_FRAME_SECONDS) * (rig.failed ? 1 : speed);
    drawnAt = now;
    if (!isRunning(rig)) due = 0;
    for (; due >= STEP_SECONDS && !rig.failed; due -= STEP_SECONDS) rig.step();
    if (due >= REST_SECONDS) {
      due = 0;
      rig.restart();
    }
    track.draw(rig);
    const times = { now: seconds(rig.steps), best: seconds(rig.best.learner + rig.best.visitor) };
    setText(status, gettext("%(now)s s · best: %(best)s s", times));
    request = isRunning(rig) ? requestAnimationFrame(frame) : 0;
  }

  return {
    element,
    /** @param {Rig} [next] */
    run(next = rig) {
      rig = next;
      if (!request) frame((drawnAt = performance.now()));
    },
    close: () => cancelAnimationFrame(request),
  };
}
