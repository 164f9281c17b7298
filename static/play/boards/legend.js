/** The key to a board's overlay. Any grid game's board.css styles it. */

import { html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { colourOf } from "./grid/overlay.js";

/** @param {import("./types.js").Mode} mode */
export function drawLegend(mode) {
  const isQ = mode === "q";
  const swatches = [-1, -0.4, 0, 0.4, 1].map((q, index) => {
    const swatch = html("i");
    if (isQ) swatch.style.setProperty("--tint", colourOf(q));
    else swatch.style.setProperty("--size", String((index + 2) / 6));
    return swatch;
  });
  const [least, most] = isQ
    ? [gettext("−1 loses"), gettext("+1 wins")]
    : [gettext("seldom"), gettext("often")];
  const meaning = isQ
    ? gettext("Q: the result that the network expects for whoever makes the move.")
    : gettext("Policy: how often the network would pick each move.");
  const scale = html(
    "span",
    { class: "grid-scale", "aria-hidden": "true" },
    least,
    ...swatches,
    most,
  );
  return html("p", { class: `grid-legend grid-${mode}` }, scale, html("span", {}, meaning));
}
