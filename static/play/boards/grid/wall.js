/** A game on a grid on a class's wall; see live/tile.d.ts. */

import { drawLegend } from "../legend.js";

/** @import { TileModule } from "../../../live/tile.js" */
/** @import { GridBoard } from "../types.js" */

/**
 * @param {(element: HTMLElement) => GridBoard} mount
 * @returns {TileModule["mountTile"]}
 */
export function tilesOf(mount) {
  return (element, { seat = 0 }) => {
    const [board, legend] = [mount(element), drawLegend("policy")];
    board.face(seat);
    return {
      show: board.show,
      mark(mark) {
        board.sketch(mark ? [mark.action] : []);
        const moves = Object.entries(mark?.policy ?? {});
        board.overlay(
          moves.map(([action, policy]) => ({ action, details: { policy, q: 0 } })),
          "policy",
        );
        // Once there, the legend stays, or the board would change its size at every move.
        if (mark) element.append(legend);
      },
    };
  };
}
