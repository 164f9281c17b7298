/** Checkers on a class's wall; see live/tile.d.ts. */

import { mount } from "./board.js";

export const SHAPE = 1;
export const SEAT_CLASSES = ["ck-b", "ck-w"];

/** @type {import("../../live/tile.js").TileModule["scoresOf"]} */
export const scoresOf = ({ winner, view }) => {
  const isDrawn = view?.ending?.winner === null;
  return [0, 1].map((seat) => (isDrawn ? 0.5 : Number(winner === seat)));
};

/** @type {import("../../live/tile.js").TileModule["mountTile"]} */
export function mountTile(element, { seat = 0 }) {
  const board = mount(element);
  board.face(seat);
  return { show: board.show, mark: (action) => board.sketch(action ? [action] : []) };
}
