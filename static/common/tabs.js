import { byId } from "./dom.js";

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
