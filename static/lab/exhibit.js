/** What the matchbox machine and the maze need in order to stand in any page. */

import { html } from "../common/dom.js";

/** @param {string} path under static/lab/ */
export function loadStyles(path) {
  const href = new URL(path, import.meta.url).pathname;
  return new Promise((resolve) => {
    if (document.querySelector(`link[href="${href}"]`)) return resolve(null);
    const link = document.head.appendChild(html("link", { rel: "stylesheet", href }));
    link.onload = link.onerror = resolve;
  });
}

/**
 * A value that outlasts a reload of this tab, unless the browser blocks its storage.
 * @param {string} name
 */
export function tabStorage(name) {
  const key = `playground.${name}.v1`;
  return {
    read() {
      try {
        return JSON.parse(sessionStorage.getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {unknown} value */
    write(value) {
      try {
        sessionStorage.setItem(key, JSON.stringify(value));
      } catch {
        // The value then lasts for this page only.
      }
    },
  };
}
