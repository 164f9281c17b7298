import { byId, html } from "./dom.js";

const KEPT = 8;

/**
 * Have screen readers say this once they have finished what came before.
 * @param {string} text
 */
export function announce(text) {
  const log = byId("announcements");
  log.append(html("p", {}, text));
  if (log.children.length > KEPT) log.children[0].remove();
}
