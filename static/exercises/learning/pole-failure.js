/** A failure of the actor and critic: the cart after each step, up to the one that differs. */

import { html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { loadStyles } from "../../common/styles.js";
import { makeTrack } from "../../lab/pole/track.js";
import { fillComparison } from "./comparison.js";

/** @import { Rig } from "../../lab/pole/rig.js" */
/** @import { FailureOptions } from "../types.js" */
/** @import { PoleDrawing } from "./types.js" */

/**
 * @param {HTMLElement} element
 * @param {FailureOptions} options
 */
export async function mount(element, { failure }) {
  /** @type {PoleDrawing} */
  const drawing = failure.drawing;
  await Promise.all(["lab/pole/panel.css", "exercises/learning/learning.css"].map(loadStyles));
  const figures = drawing.steps.map(({ cart, box, push, after, done }, at) => {
    const track = makeTrack();
    track.draw(/** @type {Rig} */ ({ cart, push, failed: false }));
    track.element.classList.toggle("failed", done);
    // Only the part of the track around the cart, so that several steps fit side by side.
    track.element.setAttribute("viewBox", `${100 * cart[0] - 90} -180 180 230`);
    const boxes = { number: at + 1, box, after };
    const text = done ? gettext("%(number)s. Box %(box)s, and it falls", boxes) : gettext("%(number)s. Box %(box)s to %(after)s", boxes);
    return html("figure", { class: box === drawing.box && "wrong" }, track.element, html("figcaption", { class: "small" }, text));
  });
  fillComparison(element, drawing, html("div", { class: "learning-steps" }, ...figures));
  return { close() {} };
}
