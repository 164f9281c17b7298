/** Links to what runs beside the lesson, such as a season. */

import { html, icon, redrawer } from "../common/dom.js";

/**
 * @param {HTMLElement} element
 * @returns {(asides: import("./types.js").Aside[]) => void}
 */
export function mountAsides(element) {
  const redraw = redrawer(element);
  return (asides) => {
    element.hidden = !asides.length;
    redraw(asides, () =>
      asides.map(({ title, url }) =>
        html("a", { class: "button", href: url }, icon("cup"), html("bdi", {}, title)),
      ),
    );
  };
}
