/** Asks for news again and again. The page's #note says why the server refused. */

import { byId, setText } from "../common/dom.js";
import { messageOf } from "../common/fetch-json.js";

const RETRY_MILLISECONDS = 2000;

/** @param {string} text nothing hides the note */
export function showNote(text) {
  setText(byId("note"), text);
  byId("note").hidden = !text;
}

/**
 * A hidden tab asks nothing.
 * @param {() => Promise<number | null>} ask gives the milliseconds to wait, or null to end
 * @param {() => unknown} [gone] called if what it asks for no longer exists
 * @returns {() => void} cuts the wait short
 */
export function poll(ask, gone = () => {}) {
  let [wake, woken] = [() => {}, false];
  const hurry = () => {
    woken = true;
    wake();
  };
  /** @param {unknown} error */
  function fail(error) {
    showNote(messageOf(error));
    if (!(error instanceof Error && error.cause === 404)) return RETRY_MILLISECONDS;
    gone();
    return null;
  }
  (async () => {
    for (;;) {
      woken = false;
      const wait = document.hidden ? RETRY_MILLISECONDS : await ask().catch(fail);
      if (wait === null) return;
      await new Promise((resolve) => {
        wake = () => resolve(null);
        setTimeout(resolve, woken ? 0 : wait);
      });
    }
  })();
  document.addEventListener("visibilitychange", hurry);
  return hurry;
}
