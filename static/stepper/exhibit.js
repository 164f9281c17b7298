/** The stepper in a lesson, whose own Next and Back move it. See playground/stepper/exhibit.py. */

import { fill, html } from "../common/dom.js";
import { messageOf } from "../common/fetch-json.js";
import { gettext } from "../common/i18n.js";
import { fetchTrace, mountStepper } from "./stepper.js";

/**
 * @param {HTMLElement} element
 * @param {{options: import("./types.js").Options, place: string}} setting
 */
export async function mount(element, { options: { start, stop, ask, ...options }, place }) {
  try {
    const trace = await fetchTrace(options);
    if (!trace.steps.length) throw new Error(gettext("This game is over."));
    const stepper = await mountStepper(element, trace, { fits: place === "wall", speaks: stop > start });
    return {
      show: ({ beat = 0 }) => stepper.show(Math.min(start + beat, trace.steps.length - 1), ask),
      close: stepper.close,
    };
  } catch (error) {
    fill(element, html("p", { class: "notice" }, messageOf(error)));
    return { show() {}, close() {} };
  }
}
