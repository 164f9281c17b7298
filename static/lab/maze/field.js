/** One maze on a page: its picture, and a button over each square for editing and screen readers. */

import { html } from "../../common/dom.js";
import { listenForStrokes } from "../../common/painting.js";
import { paintMaze } from "./drawing.js";
import { squareText } from "./wording.js";

/** @import { GridWorld } from "./learner.js" */
/** @import { Scene } from "./types.js" */

/**
 * @param {GridWorld} shape any maze of the size that will be shown
 * @param {((square: number, isDragged: boolean) => void) | null} edit
 */
export function mountField({ width, rows, squares }, edit) {
  const canvas = html("canvas", { "aria-hidden": "true" });
  const cells = [...squares].map((_, at) =>
    edit ? html("button", { type: "button", tabindex: at ? -1 : 0 }) : html("span", { role: "img" }),
  );
  const grid = html("div", { class: "maze-squares" }, ...cells);
  const element = html("div", { class: "maze-field" }, html("div", {}, canvas, grid));
  element.style.setProperty("--columns", String(width));
  element.style.setProperty("--rows", String(rows.length));
  /** @type {[GridWorld, Scene] | null} */
  let shown = null;

  const resizing = new ResizeObserver(() => {
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    if (shown) paintMaze(canvas, ...shown);
  });
  resizing.observe(canvas);

  if (edit) {
    const squareOf = (/** @type {unknown} */ target) => cells.findIndex((cell) => cell === target);
    // A finger scrolls the page, so it edits by tapping.
    listenForStrokes(grid, {
      size: () => [width, rows.length],
      paint: ([x, y], isDragged) => edit(y * width + x, isDragged),
      fingerDrags: false,
    });
    grid.addEventListener("click", ({ detail: clicks, target }) => {
      if (!clicks && squareOf(target) >= 0) edit(squareOf(target), false);
    });
    grid.addEventListener("keydown", (event) => {
      const by = { ArrowUp: -width, ArrowRight: 1, ArrowDown: width, ArrowLeft: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      cells[squareOf(event.target) + by]?.focus();
    });
    grid.addEventListener("focusin", ({ target }) => cells.forEach((cell) => (cell.tabIndex = cell === target ? 0 : -1)));
  }

  return {
    element,
    /**
     * @param {GridWorld} world
     * @param {Scene} scene
     * @param {boolean} isMoving whether the next picture follows at once
     */
    show(world, scene, isMoving) {
      shown = [world, scene];
      paintMaze(canvas, world, scene);
      if (!isMoving) cells.forEach((cell, at) => cell.setAttribute("aria-label", squareText(world, scene, at)));
    },
    close: () => resizing.disconnect(),
  };
}
