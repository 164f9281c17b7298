/** A run's snapshots, newest first, each with the ways to use it. */

import { byId, fill, html } from "../common/dom.js";
import { formatValue } from "./charts.js";

/** @import { Run, Snapshot, Subject } from "./types.js" */

/**
 * Rows are only ever added, so that none is replaced under a finger.
 * @param {Subject} subject
 * @param {(snapshot: Snapshot) => void} watch in the panel
 * @returns {(run: Run) => void}
 */
export function mountSnapshots({ curves: [curve] }, watch) {
  const template = /** @type {HTMLTemplateElement} */ (byId("snapshot"));
  const shown = new Set();
  return ({ snapshots }) => {
    for (const snapshot of snapshots.filter((each) => !shown.has(each.id))) {
      const { id, title, strength } = snapshot;
      const row = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
      const figure = `${curve.title}: ${formatValue(strength, curve)}`;
      fill(
        row.children[0],
        html("strong", {}, title),
        strength !== null && html("span", { class: "muted small" }, figure),
      );
      row.querySelector("form")?.setAttribute("action", `/lab/snapshots/${id}/use`);
      row.querySelector("a")?.setAttribute("href", `/lab/snapshots/${id}/weights.npz`);
      row.querySelector("[data-watch]")?.addEventListener("click", () => watch(snapshot));
      byId("snapshots").prepend(row);
      shown.add(id);
    }
  };
}
