import { fill } from "../common/dom.js";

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
export function sceneShifter(element) {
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
