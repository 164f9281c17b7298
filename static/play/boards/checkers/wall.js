/** Checkers on a class's wall; see live/tile.d.ts. */

import { mount } from "./board.js";

export { scoresOf } from "../scores.js";

export const SHAPE = 1;
export const SEAT_CLASSES = ["ck-b", "ck-w"];

/** @type {import("../../../live/tile.js").TileModule["mountTile"]} */
export function mountTile(element, { seat = 0 }) {
  const board = mount(element);
  board.face(seat);
  return { show: board.show, mark: (action) => board.sketch(action ? [action] : []) };
}
