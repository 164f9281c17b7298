/** What the wall and the lobby show in turn, and the scripts that they load for it. */

import { fill, html } from "../common/dom.js";
import { reloadWhenServed } from "../common/fetch-json.js";
import { loadStyles } from "../common/styles.js";
import { loadBoard } from "../live/load-board.js";

/** @import { BoardDescriptor } from "../live/board.js" */
/** @import { LessonScenes } from "./types.js" */

/**
 * `tune` and `celebrate` greet a scene that begins while the page is open.
 * @template Data
 * @typedef {object} Scene
 * @property {HTMLElement} element
 * @property {(data: Data) => void} draw
 * @property {string} [tune] see wall-sound.js
 * @property {() => void} [celebrate]
 * @property {() => void} [close]
 */

/**
 * Shows one scene at a time, and builds a new one only when `key` changes. The element has the
 * class `fresh` for every scene but the first, which a reload has found under way.
 * @template Data
 * @param {HTMLElement} element
 * @param {(tune: string) => void} [play]
 * @returns {(key: string, build: () => Scene<Data>, data: Data) => void}
 */
export function sceneSwitcher(element, play) {
  /** @type {{key: string, scene: Scene<Data>} | null} */
  let shown = null;
  element.classList.add("cls-scene");
  return (key, build, data) => {
    if (shown?.key === key) return shown.scene.draw(data);
    const isFresh = Boolean(shown);
    shown?.scene.close?.();
    const scene = build();
    shown = { key, scene };
    element.classList.toggle("fresh", isFresh);
    fill(element, scene.element);
    scene.draw(data);
    if (!isFresh) return;
    if (scene.tune) play?.(scene.tune);
    scene.celebrate?.();
  };
}

/** @returns {Scene<unknown>} */
export function emptyScene() {
  return { element: html("div", { hidden: true }), draw() {} };
}

/** @type {Map<string, {module: any, waiting: Set<() => void>}>} */
const loads = new Map();

/**
 * @param {string} key
 * @param {() => Promise<unknown>} load
 * @param {() => void} whenLoaded called if this gave null
 */
function loaded(key, load, whenLoaded) {
  const known = loads.get(key) ?? { module: null, waiting: new Set() };
  if (!loads.has(key)) {
    loads.set(key, known);
    load().then(
      (module) => {
        known.module = module;
        for (const call of known.waiting) call();
      },
      // A browser never asks again for a module that it failed to fetch.
      () => setTimeout(reloadWhenServed, 3000),
    );
  }
  if (!known.module) known.waiting.add(whenLoaded);
  return known.module;
}

/**
 * @param {string} folder
 * @param {() => void} whenLoaded
 * @returns {BoardDescriptor | null}
 */
export function boardOf(folder, whenLoaded) {
  return loaded(folder, () => loadBoard(folder), whenLoaded);
}

/**
 * @param {() => void} whenLoaded
 * @returns {LessonScenes | null}
 */
export function lessonScenes(whenLoaded) {
  async function load() {
    const script = new URL("../lessons/scenes.js", import.meta.url).pathname;
    const styled = loadStyles("lessons/scenes.css");
    const [module] = await Promise.all([import(script), styled]);
    return module.default;
  }
  return loaded("lessons", load, whenLoaded);
}
