/** What every failure's view has around its board: the entry that differs, and the code's inputs. */

import { fill, html } from "../../common/dom.js";
import { formatNumber, gettext } from "../../common/i18n.js";

/** @import { Drawing } from "./types.js" */

/** @param {number | string} value */
export const exactly = (value) =>
  typeof value === "number" ? formatNumber(value || 0, 0, { maximumFractionDigits: 6, useGrouping: false }) : value;

/**
 * @param {HTMLElement} element
 * @param {Drawing} drawing
 * @param {HTMLElement} board
 */
export function fillComparison(element, { wrong, inputs }, board) {
  /** @type {(kind: string, name: string, value: Node | string) => HTMLElement} */
  const figure = (kind, name, value) => html("div", { class: kind }, html("dt", {}, name), html("dd", {}, value));
  element.classList.add("stack", "learning");
  fill(
    element,
    board,
    wrong &&
      html(
        "div",
        { class: "learning-comparison" },
        html("code", {}, wrong.entry),
        html(
          "dl",
          {},
          figure("expected", gettext("Expected"), exactly(wrong.expected)),
          figure("actual", gettext("Your code"), exactly(wrong.actual)),
        ),
      ),
    html("p", { class: "muted small" }, gettext("What your code was given:")),
    html("pre", { class: "learning-inputs" }, inputs.join("\n")),
  );
}
