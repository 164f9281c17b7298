import { fill, html } from "../common/dom.js";
import { gettext } from "../common/i18n.js";

/** @import { Connection } from "./connection.js" */

/**
 * @param {HTMLElement} element
 * @returns {HTMLProgressElement} its bar
 */
export function showPreparing(element) {
  const title = gettext("Warming up the agents");
  const bar = html("progress", { "aria-label": title });
  const why = gettext("The first start compiles them for this computer. Later ones are quick.");
  element.classList.add("live-card");
  element.hidden = false;
  fill(element, html("h2", {}, title), bar, html("p", { class: "muted small" }, why));
  return bar;
}

/**
 * Shows progress while the game's kernels compile, and is hidden otherwise.
 * @param {HTMLElement} element
 * @param {Connection} connection
 */
export function mountPreparing(element, connection) {
  const bar = showPreparing(element);
  element.hidden = true;
  connection.on("change", () => {
    const { preparing } = connection;
    element.hidden = !preparing;
    if (preparing?.total) Object.assign(bar, { max: preparing.total, value: preparing.done });
  });
}
