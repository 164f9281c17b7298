import { html } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/**
 * Add a style sheet unless the page has it, and wait for it.
 * @param {string} path under static/
 */
export function loadStyles(path) {
  const href = new URL(`../${path}`, import.meta.url).pathname;
  if (!document.querySelector(`link[href="${href}"]`)) {
    const link = document.head.appendChild(html("link", { rel: "stylesheet", href }));
    loading.set(href, new Promise((resolve) => (link.onload = link.onerror = resolve)));
  }
  return loading.get(href);
}
