/** Backgammon on a class's wall; see live/tile.d.ts. */

import { mount } from "./board.js";

export const SHAPE = 1.3;

/** @type {import("../../live/tile.js").TileModule["mountTile"]} */
export function mountTile(element, { send = () => {}, seat = 0 }) {
  const board = mount(element, send);
  board.configure({ seat });
  return {
    show: (view) => board.show(view),
    mark: (hops) => board.sketch(hops ?? []),
    offer: (legal) => board.offer(legal),
    press: ({ key }) => board.press(key.length === 1 ? key.toLowerCase() : key),
  };
}
