/** The chess pieces, each within 100 units around the origin. */

import { svg } from "../../../common/dom.js";
import { disc } from "../grid/art.js";

const FOOT = "M-25 38v-5a7 7 0 0 1 7-7h36a7 7 0 0 1 7 7v5z";
const STEM = "M-16 26C-9 19-7 11-7 4H7C7 11 9 19 16 26z";
const COLLAR = "M-12-1h24a3.5 3.5 0 0 1 0 7h-24a3.5 3.5 0 0 1 0-7z";
const BELT = "M-13 18Q0 14 13 18";

/** @type {Record<string, {parts: string[], lines?: string}>} Parts go from back to front. */
const SHAPES = {
  P: { parts: [STEM, disc(0, -13, 13), COLLAR] },
  R: {
    parts: ["M-18 26-14-12H14L18 26z", "M-21-33h10v8h6v-8h10v8h6v-8h10v15l-7 7h-28l-7-7z"],
    lines: "M0-1V11",
  },
  B: {
    parts: [
      STEM,
      disc(0, -36, 4.5),
      "M0-33C11-25 18-17 16-8 15-2 9 1 0 1S-15-2-16-8C-18-17-11-25 0-33z",
      COLLAR,
    ],
    lines: "M6-21-2-11",
  },
  N: {
    parts: [
      "M-17 26C-17 13-4 9-2-5-7-2-12-1-16 4-21 8-30 3-28-4L-15-24-13-37-3-29C17-29 27-7 21 26z",
    ],
    lines: "M-11-17v1M-22-2v.5M5-21C14-15 17-1 15 16",
  },
  Q: {
    parts: [
      "M-17 26-29-17-14 0-12-29 0-4 12-29 14 0 29-17 17 26z",
      [disc(-29, -20, 5), disc(-12, -32, 5), disc(12, -32, 5), disc(29, -20, 5)].join(""),
    ],
    lines: BELT,
  },
  K: {
    parts: [
      "M-3.5-42h7v7h7v7h-7v16h-7v-16h-7v-7h7z",
      "M-17 26C-19 13-30 5-28-7-26-20-8-22 0-11 8-22 26-20 28-7 30 5 19 13 17 26z",
    ],
    lines: `M0-5V9${BELT}`,
  },
};

/** @param {string} piece White's in capitals */
export function drawPiece(piece) {
  const { parts, lines } = SHAPES[piece.toUpperCase()];
  return svg(
    "g",
    { class: `chess-piece ${piece in SHAPES ? "chess-white" : "chess-black"}` },
    ...[...parts, FOOT].map((d) => svg("path", { d })),
    lines && svg("path", { class: "chess-lines", d: lines }),
  );
}
