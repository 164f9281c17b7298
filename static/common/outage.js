/** One notice for everything on a page that has lost the server, and the pace of trying again. */

import { byId, fill, html, setText } from "./dom.js";
import { gettext } from "./i18n.js";

const [FIRST_RETRY, LONGEST_RETRY] = [250, 1500];

/** @type {Map<object, string>} */
const troubles = new Map();
const notice = html("p", { class: "notice", "data-notice": "lost" });

/**
 * In milliseconds. The jitter keeps a whole class from returning in the same instant.
 * @param {number} failures in a row, before the one that has just happened
 */
export function retryDelay(failures) {
  return Math.min(FIRST_RETRY * 2 ** failures, LONGEST_RETRY) * (1 + Math.random() / 3);
}

/**
 * @param {object} source whatever is trying again
 * @param {string} [cause] as the server gave it
 */
export function reportOutage(source, cause) {
  const text = cause
    ? gettext("%(cause)s Trying again…", { cause })
    : gettext("Reconnecting… Nothing is lost.");
  troubles.set(source, text);
  draw();
}

/** @param {object} source */
export function endOutage(source) {
  if (troubles.delete(source)) draw();
}

function draw() {
  const [text] = troubles.values();
  if (!text) return notice.remove();
  setText(notice, text);
  if (!notice.isConnected) fill(byId("outage"), notice);
}
