/** What the wall and the lobby show in turn, and the game's board that they need for it. */

import { fill } from "../common/dom.js";
import { reloadWhenServed } from "../common/fetch-json.js";
import { loadBoard } from "../live/load-board.js";

/** @import { BoardDescriptor } from "../live/board.js" */

/**
 * @template Data
 * @typedef {{element: HTMLElement, draw: (data: Data) => void}} Scene
 */

/**
 * Shows one scene at a time, and builds a new one only when `key` changes.
 * @template Data
 * @param {HTMLElement} element
 * @returns {(key: string, build: () => Scene<Data>, data: Data) => void}
 */
export function sceneSwitcher(element) {
  /** @type {{key: string, scene: Scene<Data>} | null} */
  let shown = null;
  return (key, build, data) => {
    if (shown?.key !== key) {
      shown = { key, scene: build() };
      fill(element, shown.scene.element);
    }
    shown.scene.draw(data);
  };
}

/** @type {Map<string, BoardDescriptor | null>} */
const modules = new Map();

/**
 * @param {string} folder
 * @param {() => void} whenLoaded called if this first gave null
 */
export function boardOf(folder, whenLoaded) {
  if (!modules.has(folder)) {
    modules.set(folder, null);
    loadBoard(folder).then(
      (module) => {
        modules.set(folder, module);
        whenLoaded();
      },
      // A browser never asks again for a module that it failed to fetch.
      () => setTimeout(reloadWhenServed, 3000),
    );
  }
  return modules.get(folder) ?? null;
}
