/** What background activities put into a student's lobby, such as the list of exercises. */

import { fill } from "../common/dom.js";
import { fetchPage } from "../common/fetch-json.js";
import { loadStyles } from "../common/styles.js";
import { showTimes } from "./times.js";

/**
 * @param {HTMLElement} element
 * @returns {(urls: string[]) => Promise<void>} reads them only when one has changed
 */
export function mountParts(element) {
  let wanted = "";
  return async (urls) => {
    const key = urls.join(" ");
    if (key === wanted) return;
    wanted = key;
    const pages = await Promise.all(urls.map((url) => fetchPage(url).catch(() => null)));
    const parts = pages.flatMap((page) => [...(page?.body.children ?? [])]);
    const styles = parts.flatMap((part) => part.getAttribute("data-styles") ?? []);
    await Promise.all(styles.map(loadStyles));
    if (key !== wanted) return;
    fill(element, ...parts);
    showTimes(element);
  };
}
