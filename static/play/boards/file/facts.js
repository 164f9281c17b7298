/** Shows any part of a view as text that can be read at a glance. */

import { html } from "../../../common/dom.js";
import { formatNumber, gettext } from "../../../common/i18n.js";

const MOST_ITEMS = 400;

/** @param {string} name such as "turn_total" */
const titleOf = (name) => name.replace(/_+/g, " ").replace(/^./, (first) => first.toUpperCase());

/**
 * @param {unknown} value
 * @returns {HTMLElement}
 */
function drawValue(value) {
  if (Array.isArray(value) && value.length) {
    const kind = value.some((each) => each && typeof each === "object") ? "file-rows" : "file-items";
    const more = value.length > MOST_ITEMS && "…";
    return html("span", { class: kind }, ...value.slice(0, MOST_ITEMS).map(drawValue), more);
  }
  if (value && typeof value === "object" && Object.keys(value).length) {
    return drawFacts(Object.entries(value));
  }
  if (typeof value === "boolean") return html("span", {}, value ? gettext("yes") : gettext("no"));
  if (typeof value === "number") {
    return html("span", { class: "file-number" }, formatNumber(value, Number.isInteger(value) ? 0 : 2));
  }
  const text = typeof value === "string" && value ? value : "–";
  return html("span", { class: text.includes("\n") ? "file-picture" : null }, text);
}

/** @param {[string, unknown][]} facts */
export function drawFacts(facts) {
  const drawn = facts.map(([name, value]) =>
    html("div", {}, html("dt", {}, titleOf(name)), html("dd", {}, drawValue(value))),
  );
  return html("dl", { class: "file-facts" }, ...drawn);
}
