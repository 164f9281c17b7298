/** Tables of figures, each row under its own heading. */

import { html } from "./dom.js";

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 * @param {string} [variant]
 */
export function table(headings, rows, variant = "") {
  const head = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  return html(
    "table",
    { class: `data-table ${variant}` },
    html("thead", {}, head),
    html("tbody", {}, ...rows),
  );
}

/**
 * @param {Node | string} heading
 * @param {(Node | string)[]} cells
 * @param {boolean} [chosen]
 */
export function row(heading, cells, chosen = false) {
  return html(
    "tr",
    { class: chosen && "chosen" },
    html("th", { scope: "row" }, heading),
    ...cells.map((cell) => html("td", {}, cell)),
  );
}
