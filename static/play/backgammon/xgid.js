/** Writes a view as an XGID, which is how pages name a position to the coach. */

import { BAR } from "./position.js";

/** @import { View } from "./types.js" */

const LETTERS = "-abcdefghijklmnop";

/** @param {number | null} seat */
const sign = (seat) => (seat === null ? 0 : 2 * seat - 1);

/**
 * @param {View} view
 * @param {{jacoby?: unknown, beavers?: unknown}} rules
 */
export function xgidOf(view, { jacoby, beavers }) {
  const [top, bottom] = view.sides;
  const board = bottom.map((count, place) =>
    place && count ? LETTERS[count].toUpperCase() : LETTERS[place < BAR ? top[BAR - place] : 0],
  );
  const flags = view.length ? Number(view.crawford) : Number(Boolean(jacoby)) + (beavers ? 2 : 0);
  const dice = view.phase === "doubled" ? "D" : (view.dice?.join("") ?? "00");
  const cube = [Math.log2(view.cube ?? 1), sign(view.cube_owner)];
  const match = [view.score[1], view.score[0], flags, view.length];
  return `XGID=${[board.join(""), ...cube, sign(view.turn), dice, ...match, 10].join(":")}`;
}
