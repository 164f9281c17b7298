/** A board game's result on a class's wall: a point for a win, and half for a draw. */

/** @type {NonNullable<import("../../live/tile.js").TileModule["scoresOf"]>} */
export const scoresOf = ({ winner, view }) => {
  const isDrawn = view?.ending?.winner === null;
  return [0, 1].map((seat) => (isDrawn ? 0.5 : Number(winner === seat)));
};
