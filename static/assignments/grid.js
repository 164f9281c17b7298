/** Students by exercises, in as many tables side by side as fit. */

import { html, icon, redrawer } from "../common/dom.js";
import { formatNumber, gettext, ngettext } from "../common/i18n.js";

/** @import { Cell, Column, Grid, Row } from "./types.js" */

// In rem, as hosting.css has them.
const [BESIDE_CELLS, CELL, GAP] = [9, 1.63, 1.5];
const FEWEST_ROWS = 10;

/** @param {number} points */
const shown = (points) => formatNumber(points, 0, { maximumFractionDigits: 2 });

/** @param {Cell} cell */
function inWords({ state, checks = 0, points, is_extended }) {
  const said = {
    untried: gettext("not begun"),
    begun: gettext("begun"),
    tried: ngettext("%(count)s failed check", "%(count)s failed checks", checks),
    done: gettext("done"),
    late: gettext("done late"),
  }[state];
  const set = points !== undefined && gettext("mark set to %(points)s", { points: shown(points) });
  return [said, set, is_extended && gettext("has longer")].filter(Boolean).join(", ");
}

/**
 * @param {Cell} cell
 * @param {"a" | "span"} tag
 * @param {import("../common/dom.js").Attributes} attributes
 */
function cellElement({ state, checks = 0, points, is_extended }, tag, attributes) {
  const signs = { untried: "·", begun: "…", tried: String(checks), late: "!" };
  const sign = state === "done" ? icon("check") : signs[state];
  const kind = points === undefined ? state : "corrected";
  const classes = `asg-cell ${kind}${is_extended ? " extended" : ""}`;
  return html(tag, { class: classes, ...attributes }, points === undefined ? sign : shown(points));
}

/**
 * @param {Row} student
 * @param {Column[]} exercises
 */
function studentRow({ name, url, has_joined, total, cells }, exercises) {
  const title = has_joined ? name : gettext("%(name)s has not joined", { name });
  const drawn = cells.map((cell, at) => {
    const words = `${exercises[at].title}: ${inWords(cell)}`;
    const href = `${url}#${exercises[at].name}`;
    // The name leads to the same page, so the keyboard need not stop at every cell.
    const link = cellElement(cell, "a", { href, title: words, "aria-label": words, tabindex: -1 });
    return html("td", {}, link);
  });
  return html(
    "tr",
    { class: !has_joined && "absent" },
    html("th", { scope: "row" }, html("a", { href: url, title }, html("bdi", {}, name))),
    ...drawn,
    html("td", {}, total === null ? "–" : shown(total)),
  );
}

/** @param {Column[]} exercises */
function heading(exercises) {
  const numbers = exercises.map(({ title, number }) =>
    html("th", { scope: "col", title, "aria-label": title }, String(number)),
  );
  const points = gettext("Points");
  const sum = html("th", { scope: "col", title: points, "aria-label": points }, "Σ");
  const name = html("th", { scope: "col" }, gettext("Student"));
  return html("thead", {}, html("tr", {}, name, ...numbers, sum));
}

/**
 * @param {HTMLElement} element
 * @returns {(grid: Grid) => void}
 */
export function mountGrid(element) {
  const redraw = redrawer(element);
  return ({ exercises, students }) => {
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const fitting = (element.clientWidth / rem + GAP) / (BESIDE_CELLS + CELL * exercises.length + GAP);
    const tables = Math.max(1, Math.floor(Math.min(fitting, students.length / FEWEST_ROWS)));
    const rows = Math.ceil(students.length / tables);
    const focused = element.querySelector("a:focus")?.getAttribute("href");
    redraw([exercises.map(({ name }) => name), students, tables], () => {
      if (!students.length) return [html("p", { class: "muted" }, gettext("Nobody has joined yet."))];
      return Array.from({ length: tables }, (_, at) => {
        const part = students.slice(at * rows, (at + 1) * rows);
        const body = html("tbody", {}, ...part.map((each) => studentRow(each, exercises)));
        return html("table", {}, heading(exercises), body);
      });
    });
    const link = focused && element.querySelector(`a[href="${focused}"]`);
    if (link instanceof HTMLElement) link.focus({ preventScroll: true });
  };
}

export function legend() {
  /** @type {[Cell, string][]} */
  const examples = [
    [{ state: "done" }, gettext("done")],
    [{ state: "late" }, gettext("done late")],
    [{ state: "tried", checks: 3 }, gettext("failed checks")],
    [{ state: "begun" }, gettext("begun")],
    [{ state: "tried", points: 5 }, gettext("set by you")],
    [{ state: "untried", is_extended: true }, gettext("has longer")],
  ];
  const signs = examples.map(([cell, words]) => html("li", {}, cellElement(cell, "span", {}), words));
  return [...signs, html("li", {}, html("em", {}, gettext("In italics: has not joined")))];
}
