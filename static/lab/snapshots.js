/** A run's snapshots, as a list and as before and after, each with the ways to use it. */

import { byId, fill, html, setText } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { formatValue } from "./charts.js";

/** @import { Run, Snapshot, Subject } from "./types.js" */

function newRow() {
  const { content } = /** @type {HTMLTemplateElement} */ (byId("snapshot"));
  return /** @type {HTMLElement} */ (content.children[0].cloneNode(true));
}

/**
 * Rows are only ever added, so that none is replaced under a finger.
 * @param {Subject} subject
 * @param {(snapshot: Snapshot) => void} watch in the panel
 * @returns {(run: Run) => void}
 */
export function mountSnapshots({ curves: [curve] }, watch) {
  const shown = new Set();
  return ({ snapshots }) => {
    for (const snapshot of snapshots.filter((each) => !shown.has(each.id))) {
      const { id, title, strength } = snapshot;
      const row = newRow();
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

/**
 * The first snapshot beside the latest. A learner that is measured by its own games has no
 * strength before the first, so the curve's first point stands in.
 * @param {Subject} subject
 * @param {(snapshot: Snapshot) => void} watch in the panel
 * @returns {(run: Run) => void}
 */
export function mountBeforeAndAfter({ curves: [curve] }, watch) {
  /** @type {Snapshot[]} */
  let pair = [];
  const cards = [0, 1].map((at) => {
    const [title, figure, form] = [html("h2"), html("strong"), newRow().children[1]];
    for (const other of form.querySelectorAll("a, [value=class]")) other.remove();
    form.querySelector("[data-watch]")?.addEventListener("click", () => watch(pair[at]));
    const words = html("div", {}, title, html("p", {}, figure, " ", html("span", { class: "muted" }, curve.title)));
    byId("progression").append(html("div", { class: "card" }, words, form));
    return { title, figure, form };
  });
  return ({ snapshots, points }) => {
    byId("progression").hidden = snapshots.length < 2;
    if (snapshots.length < 2) return;
    pair = [snapshots[0], snapshots[snapshots.length - 1]];
    const first = points[curve.metric]?.find((value) => value !== null);
    cards.forEach(({ title, figure, form }, at) => {
      setText(title, at ? pair[at].title : gettext("At the start"));
      setText(figure, formatValue(at ? pair[at].strength : first, curve));
      form.setAttribute("action", `/lab/snapshots/${pair[at].id}/use`);
    });
  };
}
