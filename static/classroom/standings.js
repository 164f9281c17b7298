/** Standings: a table whose rows slide to their new places. */

import { html, icon, redrawer, setText } from "../common/dom.js";
import { formatNumber, gettext } from "../common/i18n.js";
import { glide } from "../common/motion.js";

/** @import { Column, Row, Standings } from "./types.js" */

const SLIDE_MILLISECONDS = 450;

/**
 * @param {number | null} value
 * @param {Column} column
 */
export function figure(value, { digits }) {
  if (value === null) return "–";
  // One digit is for the half points of draws, which whole points can do without.
  return formatNumber(value, digits === 1 && Number.isInteger(value) ? 0 : digits);
}

/**
 * Without a note that every row has, as "unfinished" after an early end. It tells nobody apart.
 * @param {Row[]} rows
 */
export function withoutCommonNote(rows) {
  const isCommon = rows.length > 1 && rows.every(({ note }) => note === rows[0].note);
  return isCommon ? rows.map((row) => ({ ...row, note: "" })) : rows;
}

/**
 * A name in any script keeps its direction to itself.
 * @param {string} name
 * @param {boolean} [isProgram]
 */
export function nameTag(name, isProgram = false) {
  return html("span", { class: "cls-name" }, isProgram && icon("agent"), html("bdi", {}, name));
}

/**
 * @param {Row} row
 * @param {Column[]} columns
 */
function cellsOf({ place, name, note, cells, is_agent: isAgent }, columns) {
  return [
    html("td", { class: "place" }, place === null ? "" : formatNumber(place)),
    html("th", { scope: "row" }, nameTag(name, isAgent), note && html("small", {}, note)),
    ...columns.map((each, at) =>
      html("td", { class: each.minor && "minor" }, figure(cells[at], each)),
    ),
  ];
}

/** @param {Column[]} columns */
function headings(columns) {
  return [
    html("th", { scope: "col", "aria-label": gettext("Place") }, "#"),
    html("th", { scope: "col" }, gettext("Name")),
    ...columns.map(({ label, minor }) =>
      html("th", { scope: "col", class: minor && "minor" }, label),
    ),
  ];
}

export function createStandings() {
  const [head, body, rule] = [html("tr"), html("tbody"), html("p", { class: "muted small" })];
  const table = html("table", { class: "data-table" }, html("thead", {}, head), body);
  const redrawHead = redrawer(head);
  /** @type {Map<number, {line: HTMLElement, redraw: ReturnType<typeof redrawer>}>} */
  let lines = new Map();

  /** @param {HTMLElement[]} order */
  function arrange(order) {
    const isSame = order.length === body.children.length;
    if (isSame && order.every((line, at) => body.children[at] === line)) return;
    const before = order.map((line) => (line.isConnected ? line.offsetTop : null));
    body.replaceChildren(...order);
    const rises = order.map((line, at) => (before[at] ?? line.offsetTop) - line.offsetTop);
    order.forEach((line, at) => {
      const keyframes = [{ translate: `0 ${rises[at]}px` }, { translate: "0 0" }];
      if (rises[at]) glide(line, keyframes, SLIDE_MILLISECONDS);
    });
  }

  /**
   * @param {Standings} standings
   * @param {number} [me] the student whose row stands out
   */
  function draw({ columns, rows, rule: text }, me = -1) {
    redrawHead(columns, () => headings(columns));
    const kept = lines;
    lines = new Map();
    for (const row of withoutCommonNote(rows)) {
      const line = kept.get(row.entrant)?.line ?? html("tr");
      const redraw = kept.get(row.entrant)?.redraw ?? redrawer(line);
      lines.set(row.entrant, { line, redraw });
      line.classList.toggle("chosen", row.students.includes(me));
      redraw([row, columns], () => cellsOf(row, columns));
    }
    arrange([...lines.values()].map(({ line }) => line));
    table.hidden = !rows.length;
    table.style.setProperty("--rows", String(rows.length));
    setText(rule, text);
  }

  return { element: html("div", { class: "cls-standings stack" }, table, rule), draw };
}
