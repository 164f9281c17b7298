/** The learner's panel, which shows the run's newest scene or else a snapshot's. */

import { byId, setText } from "../common/dom.js";
import { fetchJson, reloadWhenServed } from "../common/fetch-json.js";

/** @import { Panel, Run, Snapshot, Subject } from "./types.js" */

const RELOAD_MILLISECONDS = 3000;

/** @param {Subject} subject */
export function mountPanel({ name }) {
  /** @type {Panel | null} */
  let panel = null;
  /** @type {[scene: unknown, run: Run] | null} */
  let newest = null;
  let watched = "";

  /**
   * @param {unknown} scene
   * @param {Run} run
   */
  async function show(scene, run) {
    const { mount } = await import(`./${name}/panel.js`).catch((error) => {
      // A browser never asks again for a module that it failed to fetch.
      if (error instanceof TypeError) setTimeout(reloadWhenServed, RELOAD_MILLISECONDS);
      throw error;
    });
    byId("panel").hidden = false;
    panel ??= mount(byId("scene"));
    panel?.show(scene, run);
  }

  /**
   * A fresh panel, so that no record of other weights stays on it.
   * @param {string} title of a snapshot, or empty for the newest weights
   */
  function switchTo(title) {
    panel?.close();
    [panel, watched] = [null, title];
    setText(byId("watched-title"), title);
    byId("watched").hidden = !title;
    byId("watch-newest").hidden = !newest;
  }

  byId("watch-newest").addEventListener("click", () => {
    switchTo("");
    if (newest) show(...newest);
  });
  addEventListener("pagehide", ({ persisted }) => persisted || panel?.close());

  return {
    /**
     * @param {unknown} scene
     * @param {Run} run
     */
    async follow(scene, run) {
      newest = [scene, run];
      if (!watched) await show(scene, run);
    },
    /**
     * @param {Snapshot} snapshot
     * @param {Run} run
     */
    async watch({ id, title }, run) {
      const scene = await fetchJson(`/lab/snapshots/${id}/scene`);
      switchTo(title);
      await show(scene, run);
      byId("panel").focus({ preventScroll: true });
      byId("panel").scrollIntoView({ block: "start" });
    },
  };
}
