/** The animals, each on a tile with a point for every way that it can step. */

import { svg } from "../../../common/dom.js";
import { disc } from "../grid/art.js";

const INK = "#2b2118";
const TILE = "M-36-43h72q7 0 7 7v72q0 7-7 7h-72q-7 0-7-7v-72q0-7 7-7z";

/**
 * @param {number} apart
 * @param {number} y
 * @param {number} r
 */
const pair = (apart, y, r) => disc(-apart, y, r) + disc(apart, y, r);

const MANE = Array.from({ length: 11 }, (_, tuft) => {
  const angle = (2 * Math.PI * tuft) / 11;
  return disc(20 * Math.sin(angle), -20 * Math.cos(angle), 8.5);
}).join("");

/**
 * Steps are in degrees, clockwise from forward. Parts are colours and paths, from back to front.
 * @type {Record<string, {steps: number[], parts: string[][]}>}
 */
const ANIMALS = {
  L: {
    steps: [0, 45, 90, 135, 180, 225, 270, 315],
    parts: [
      ["#c4571d", MANE],
      ["#f7bd4f", disc(0, 1, 18) + pair(13, -13, 5.5)],
      ["#fff3d6", pair(4.5, 9, 6)],
      [INK, `${pair(7, -3, 2.3)}M-4.5 3h9L0 8.5z`],
    ],
  },
  G: {
    steps: [0, 90, 180, 270],
    parts: [
      ["#9a5420", `M-9-24h4l1 12h-4zM5-24h4l-1 12h-4z${pair(7.5, -25, 4)}`],
      ["#e39a2d", "M-11-8Q-23-5-28-17-15-20-9-13zM11-8Q23-5 28-17 15-20 9-13z"],
      ["#f4bf45", "M0-18C19-18 15 2 12 16H-12C-15 2-19-18 0-18z"],
      ["#b56a26", disc(0, -12, 3.4) + disc(-9, 4, 2.4) + disc(8, 4, 3) + disc(-1, 2, 1.8)],
      ["#e7a869", "M0 8C19 8 18 28 0 28S-19 8 0 8z"],
      [INK, pair(7, -4, 2.3) + pair(5, 16, 1.7)],
    ],
  },
  E: {
    steps: [45, 135, 225, 315],
    parts: [
      ["#6f8fb0", "M-8-15C-38-30-42 14-12 12zM8-15C38-30 42 14 12 12z"],
      ["#eab3b6", "M-12-10C-31-20-33 7-14 6zM12-10C31-20 33 7 14 6z"],
      ["#dccfae", "M-12 6Q-16 16-12 21-9 15-6 9zM12 6Q15 13 13 17 9 14 6 9z"],
      ["#93b2d0", disc(0, -5, 17)],
      ["#93b2d0", "M-7 5C-7 22-3 32 9 31 15 30 14 22 9 23 5 23 6 14 7 5z"],
      [INK, pair(7.5, -6, 2.3)],
    ],
  },
  C: {
    steps: [0],
    parts: [
      ["#e8862a", "M-9 21h3v7h4v3h-11v-3h4zM6 21h3v7h4v3H2v-3h4z"],
      [
        "#e9ab1c",
        "M-17-2Q-30 2-28 13-20 14-15 9zM17-2Q30 2 28 13 20 14 15 9zM-2-15Q-9-22-5-25L0-20Q4-27 8-23L3-15z",
      ],
      ["#fbd13f", disc(0, 3, 21)],
      ["#e8701f", "M-6 4 0 0 6 4 0 10z"],
      [INK, pair(8.5, -3, 2.4)],
    ],
  },
  H: {
    steps: [0, 45, 90, 180, 270, 315],
    parts: [
      ["#dc3a2e", disc(-8, -19, 5.5) + disc(0, -23, 6.5) + disc(8, -19, 5.5)],
      ["#8f4f26", "M-15 0Q-30 2-28 20-19 23-12 18zM15 0Q30 2 28 20 19 23 12 18z"],
      ["#cf8b4c", "M0-18C14-18 15-5 19 6 24 22 12 28 0 28S-24 22-19 6C-15-5-14-18 0-18z"],
      ["#dc3a2e", pair(2.8, 10, 4)],
      ["#fbd13f", "M-6 1 0-3 6 1 0 8z"],
      [INK, pair(7.5, -6, 2.3)],
    ],
  },
};

/** @param {number} degrees */
function drawStep(degrees) {
  const reach = degrees % 90 ? 52 : 40;
  const d = `M0 ${-reach}l6 8h-12z`;
  return svg("path", { class: "shogi-step", d, transform: `rotate(${degrees})` });
}

/**
 * @param {string} piece seat 0's in capitals
 * @param {number} bottom the seat whose animals stand upright
 */
export function drawAnimal(piece, bottom) {
  const { steps, parts } = ANIMALS[piece.toUpperCase()];
  const seat = piece in ANIMALS ? 0 : 1;
  return svg(
    "g",
    { class: seat ? "shogi-night" : "shogi-day" },
    svg("path", { class: "grid-shadow", d: TILE, transform: "translate(0 3)" }),
    svg(
      "g",
      { transform: seat !== bottom && "rotate(180)" },
      svg("path", { class: "shogi-tile", d: TILE }),
      ...steps.map(drawStep),
      ...parts.map(([fill, d]) => svg("path", { fill, d })),
    ),
  );
}
