/** The polynomial as bars that move, with a tick where Beta has each coefficient. */

import { termText } from "../../play/boards/checkers/wording.js";
import { html, setText } from "../../common/dom.js";
import { signed } from "../../common/figures.js";
import { gettext } from "../../common/i18n.js";

/** @typedef {[name: string, alpha: number, beta: number]} Term */

const LEAST_REACH = 0.125;

/** @param {string} name */
function makeRow(name) {
  const bar = html("span", { class: "samuel-bar" }, html("i"), html("b"));
  const value = html("span", { class: "samuel-value" });
  const label = html(
    "span",
    { class: "samuel-name" },
    termText(name),
    " ",
    html("small", {}, name),
  );
  return { bar, value, element: html("li", {}, label, bar, value) };
}

export function makeCoefficients() {
  const list = html("ul", { class: "samuel-terms" });
  const note = gettext(
    "What one more of each is worth, in men. Bars are Alpha’s, ticks are Beta’s.",
  );
  const element = html(
    "section",
    { class: "stack" },
    html("h3", {}, gettext("The coefficients")),
    list,
    html("p", { class: "muted small" }, note),
  );
  /** @type {ReturnType<typeof makeRow>[]} */
  const rows = [];

  /** @param {Term[]} terms */
  function show(terms) {
    const sizes = terms.flatMap(([, alpha, beta]) => [Math.abs(alpha), Math.abs(beta)]);
    // The scale only doubles or halves, so that a moving bar means a moving coefficient.
    const reach = 2 ** Math.ceil(Math.log2(Math.max(LEAST_REACH, ...sizes)));
    terms.forEach(([name, alpha, beta], at) => {
      if (!rows[at]) list.append((rows[at] = makeRow(name)).element);
      const { bar, value } = rows[at];
      bar.style.setProperty("--alpha", String(alpha / reach));
      bar.style.setProperty("--beta", String(beta / reach));
      bar.classList.toggle("negative", alpha < 0);
      setText(value, signed(alpha, 3));
    });
  }
  return { element, show };
}
