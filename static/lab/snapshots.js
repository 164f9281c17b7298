/** A run's snapshots, newest first, each with the ways to use it. */

import { byId, fill, html } from "../site/dom.js";
import { formatNumber, gettext } from "../site/i18n.js";
import { formatValue } from "./charts.js";

/** @import { Run, Subject } from "./types.js" */

/**
 * Rows are only ever added, so that none is replaced under a finger.
 * @param {Subject} subject
 * @returns {(run: Run) => void}
 */
export function mountSnapshots({ unit, curves: [curve] }) {
  const template = /** @type {HTMLTemplateElement} */ (byId("snapshot"));
  const shown = new Set();
  return ({ state, snapshots }) => {
    for (const { id, games, strength } of snapshots.filter((each) => !shown.has(each.id))) {
      const row = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
      const after = gettext("After %(games)s %(unit)s", { games: formatNumber(games), unit });
      const figure = `${curve.title}: ${formatValue(strength, curve)}`;
      fill(
        row.children[0],
        html("strong", {}, state === "imported" ? gettext("Imported weights") : after),
        strength !== null && html("span", { class: "muted small" }, figure),
      );
      row.querySelector("form")?.setAttribute("action", `/lab/snapshots/${id}/use`);
      row.querySelector("a")?.setAttribute("href", `/lab/snapshots/${id}/weights.npz`);
      byId("snapshots").prepend(row);
      shown.add(id);
    }
  };
}
