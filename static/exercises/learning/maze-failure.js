/** A failure in a maze: the numbers before the update, and the square whose update differs. */

import { html } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";
import { WALL } from "../../lab/maze/learner.js";
import { fillComparison } from "./comparison.js";
import { mountMaze, sceneOf } from "./maze-scene.js";

/** @import { FailureOptions } from "../types.js" */
/** @import { MazeDrawing } from "./types.js" */

/**
 * @param {HTMLElement} element
 * @param {FailureOptions} options
 */
export async function mount(element, { failure }) {
  /** @type {MazeDrawing} */
  const drawing = failure.drawing;
  const { square, move, q } = drawing;
  const { world, field } = await mountMaze(drawing.rows);
  const scene = sceneOf(world, drawing.values ?? [], square !== null && move ? [[square, move]] : []);
  const rows = new Map(q);
  const moveValues = q && [...world.squares].map((_, at) => new Map(rows.get(at)?.entries()));
  field.show(world, { ...scene, moveValues, route: drawing.route }, false);
  field.element.querySelectorAll(".maze-squares > *").forEach((cell, at) => {
    if (world.squares[at] !== WALL) cell.append(html("small", {}, String(at)));
    cell.classList.toggle("wrong", at === square);
  });
  field.element.classList.add("learning-small-maze");
  const note = q
    ? gettext("Before the update: each move’s number, at its side of the square. The corners number the squares.")
    : gettext("The values before the update. The corners number the squares.");
  fillComparison(element, drawing, html("figure", {}, field.element, html("figcaption", { class: "muted small" }, note)));
  return { close: field.close };
}
