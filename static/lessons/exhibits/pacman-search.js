/** Starts a game of Pac-Man's search agent in a new tab, where its page shows the tree. */

import { fill, html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";

/**
 * @param {HTMLElement} element
 * @returns {import("../types.js").Exhibit}
 */
export function mount(element) {
  const token = document.querySelector("[name=csrfmiddlewaretoken]")?.getAttribute("value");
  const fields = { csrfmiddlewaretoken: token, agent: "mcts", rules: "competition" };
  const picture = new URL("../pictures/futures.svg", import.meta.url).pathname;
  const form = html(
    "form",
    { class: "lesson-launch", method: "post", action: "/pacman/new", target: "_blank" },
    html("img", { src: picture, alt: "" }),
    ...Object.entries(fields).map(([name, value]) => html("input", { type: "hidden", name, value })),
    html("button", { class: "button primary large" }, gettext("Watch it play, in a new tab")),
  );
  fill(element, form);
  return { show() {}, close() {} };
}
