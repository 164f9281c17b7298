/** Small parts that many pages use: tables of figures, tabs, and a link to copy. */

import { button, byId, html } from "./dom.js";
import { gettext } from "./i18n.js";

/** @import { Child } from "./dom.js" */

const CONFIRMATION_MILLISECONDS = 2000;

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
 * @param {Child} heading
 * @param {Child[]} cells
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

/**
 * @param {HTMLElement[]} rows each with a button that picks it
 * @param {number} chosen
 */
export function markChosen(rows, chosen) {
  rows.forEach((line, index) => {
    line.classList.toggle("chosen", index === chosen);
    line.querySelector("button")?.setAttribute("aria-pressed", String(index === chosen));
  });
}

/**
 * Make a `role="tablist"` work. Each tab names its panel in `aria-controls`.
 * @param {HTMLElement} list
 * @returns {(panel: string) => void} selects the tab of the panel with this id
 */
export function mountTabs(list) {
  const tabs = [...list.querySelectorAll("button")];
  /** @param {Element} tab */
  const panelOf = (tab) => tab.getAttribute("aria-controls") ?? "";

  /** @param {string} panel */
  function select(panel) {
    for (const tab of tabs) {
      const selected = panelOf(tab) === panel;
      tab.setAttribute("aria-selected", String(selected));
      tab.tabIndex = selected ? 0 : -1;
      byId(panelOf(tab)).hidden = !selected;
    }
  }

  tabs.forEach((tab, index) => {
    tab.addEventListener("click", () => select(panelOf(tab)));
    tab.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const neighbour = tabs[(index + step + tabs.length) % tabs.length];
      neighbour.focus();
      neighbour.click();
    });
  });
  select(panelOf(tabs[0]));
  return select;
}

/**
 * This page's address, with a button that copies it.
 * @param {string} label
 * @param {string} [address] or any other text to copy
 */
export function linkField(label, address = location.origin + location.pathname) {
  const input = html("input", { type: "url", readonly: true, value: address, "aria-label": label });
  const copy = button(gettext("Copy"), async () => {
    input.select();
    // Plain HTTP on a LAN has no clipboard API, but still has the older command.
    const copied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(address))
      .then(() => true)
      .catch(() => document.execCommand("copy"));
    if (!copied) return;
    copy.textContent = gettext("Copied");
    setTimeout(() => (copy.textContent = gettext("Copy")), CONFIRMATION_MILLISECONDS);
  });
  input.addEventListener("focus", () => input.select());
  return html("div", { class: "inline-form" }, input, copy);
}
