/** Loads the board of an activity's game, whichever that is. */

import { reloadWhenServed } from "../common/fetch-json.js";
import { loadBoard } from "../live/load-board.js";

/** @import { BoardDescriptor } from "../live/board.js" */

/** @type {Map<string, BoardDescriptor | null>} */
const modules = new Map();

/**
 * @param {string} folder
 * @param {() => void} whenLoaded called if this first gave null
 */
export function tileModule(folder, whenLoaded) {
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
