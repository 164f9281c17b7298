/** Turns what an exercise says about a maze into what the lab's maze paints. */

import { loadStyles } from "../../common/styles.js";
import { mountField } from "../../lab/maze/field.js";
import { GridWorld } from "../../lab/maze/learner.js";

/** @import { Scene } from "../../lab/maze/types.js" */
/** @import { Move } from "./types.js" */

/** @type {Move[]} */
const MOVES = ["up", "right", "down", "left"];

/** @param {string[]} rows */
export async function mountMaze(rows) {
  await Promise.all(["lab/maze/exhibit.css", "exercises/learning/learning.css"].map(loadStyles));
  // Only its squares are painted, so the rewards do not matter.
  const world = new GridWorld({ rows, step: 0, pill: 0, ghost: 0 });
  return { world, field: mountField(world, null) };
}

/**
 * @param {GridWorld} world
 * @param {[number, number][]} values
 * @param {[number, Move][]} arrows
 * @returns {Scene}
 */
export function sceneOf({ squares }, values, arrows) {
  const [valueAt, moveAt] = [new Map(values), new Map(arrows)];
  return {
    values: [...squares].map((_, square) => valueAt.get(square) ?? null),
    arrows: [...squares].map((_, square) => [...MOVES.keys()].filter((move) => MOVES[move] === moveAt.get(square))),
  };
}
