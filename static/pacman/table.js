import { html } from "../site/dom.js";

/**
 * @param {string[]} headings
 * @param {{cells: string[], chosen?: boolean}[]} rows each headed by its first cell
 */
export function dataTable(headings, rows) {
  /** @param {typeof rows[0]} row */
  const draw = ({ cells: [name, ...cells], chosen }) =>
    html(
      "tr",
      { class: chosen ? "chosen" : null },
      html("th", { scope: "row" }, name),
      ...cells.map((cell) => html("td", {}, cell)),
    );
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html(
    "table",
    { class: "data-table" },
    html("thead", {}, head),
    html("tbody", {}, ...rows.map(draw)),
  );
}
