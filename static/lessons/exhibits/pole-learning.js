/** One run of the lab's pole balancer, with a beat for each stage of its training. */

import { fill, html } from "../../common/dom.js";
import { fetchJson } from "../../common/fetch-json.js";
import { gettext } from "../../common/i18n.js";
import { createCart, rigWith } from "./cart.js";

const LONGEST_STEPS = 6000;

/**
 * @param {HTMLElement} element
 * @returns {Promise<import("../types.js").Exhibit>}
 */
export async function mount(element) {
  /** @type {{stages: {trials: number, actor: number[]}[]}} */
  const { stages } = await fetchJson(new URL("pole-weights.json", import.meta.url).pathname);
  const cart = createCart(1, ({ steps }) => steps < LONGEST_STEPS);
  const labels = stages.map(({ trials }) =>
    html("li", {}, trials ? gettext("After %(trials)s tries", { trials }) : gettext("At the start")),
  );
  let shown = -1;
  cart.element.append(html("ol", { class: "plain-list lesson-stages" }, ...labels));
  fill(element, cart.element);
  return {
    show({ beat }) {
      if (beat === shown) return;
      shown = beat;
      labels.forEach((label, at) => label.setAttribute("aria-current", String(at === beat)));
      cart.run(rigWith(stages[beat].actor));
    },
    close: cart.close,
  };
}
