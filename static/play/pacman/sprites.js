/** The figures, each drawn around the origin in a box of about six nodes. */

import { OFFSETS } from "./maze.js";
import { FLOOR } from "./walls.js";

/** @import { GhostFigure } from "./types.js" */
/** @import { Scene } from "./scene.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

export const PILL = "#fde9cf";
const GOLD = "#ffd23f";
const LEAF = "#5fd068";
const GHOST_COLOURS = ["#ff5d5d", "#ff9ad5", "#55d7f2", "#ffa94d"];
const BODY = new Path2D(
  "M-2.6 1.7V-.1a2.6 2.4 0 0 1 5.2 0V1.7q0 1-.87 1t-.87-1q0 1-.86 1t-.86-1q0 1-.87 1t-.87-1z",
);
/** Horns, ears, an aerial and a tuft tell the ghosts apart without their colours. */
const CRESTS = [
  "M-2.2-1.2-2.4-3.3-.7-2.2zM2.2-1.2 2.4-3.3.7-2.2z",
  "M-2.7-2.2a.95.95 0 1 1 1.9 0 .95.95 0 1 1-1.9 0M.8-2.2a.95.95 0 1 1 1.9 0 .95.95 0 1 1-1.9 0",
  "M-.2-2.3v-.7a.6.6 0 1 1 .4 0v.7z",
  "M-1.3-2-1.2-3.2-.5-2.6 0-3.6.5-2.6 1.2-3.2 1.3-2z",
].map((outline) => new Path2D(outline));
const SPROUT = new Path2D("M-.6-2.4Q-3-1.6-3.2-3.6Q-1.4-3.9-.6-2.4Q-.8-4.2 1-3.9Q1-2.6-.6-2.4");
const STEM_LEAF = new Path2D("M0-1.6Q.2-3.2 2-2.9Q1.6-1.4 0-1.6");
/** @type {Record<number, [colour: string, outline: string]>} By their points. */
const FRUITS = {
  100: [
    "#ff4d6d",
    "M-2.5 1a1.2 1.2 0 1 0 0-.01M.1 1.3a1.2 1.2 0 1 0 0-.01M-1.5 0 0-2 1.5.3 1.1.3 0-1.4-1.1 0z",
  ],
  200: ["#ff5252", "M0 2.6Q-3 .2-2-1.3Q0-2.2 2-1.3Q3 .2 0 2.6"],
  500: ["#ff9f1c", "M-2.1.4a2.1 2.1 0 1 0 0-.01"],
  700: [
    "#d29557",
    "M0-1Q-2.8-2.8-2.7.2Q-2.4 2.4 0 2.4T2.7.2Q2.8-2.8 0-1M-.5 0l-1 .7Q-2.2-1.4-.5 0M.5 0l1 .7Q2.2-1.4.5 0M0 .7l.9.9h-1.8z",
  ],
  1000: ["#e63946", "M0-1.3Q-2.7-2.4-2.4.6Q-1.7 3 0 2.3Q1.7 3 2.4.6Q2.7-2.4 0-1.3"],
  2000: ["#b5e550", "M0-2Q-1-2-1.1-.5Q-3.2 2.6 0 2.7T1.1-.5Q1-2 0-2"],
  5000: ["#ffe66d", "M.6-2Q3.4 2.8-2.7 2.2Q-2.8 1.5-2 1.3Q1 .9.1-2z"],
};

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function dot(pen, colour, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = colour;
  pen.fill();
}

/**
 * @param {Pen} pen
 * @param {Scene["pacman"]} pacman
 */
export function drawPacman(pen, { heading, mouth, vanishing = 0 }) {
  if (heading === 3) pen.scale(-1, 1);
  else pen.rotate(((heading - 1) * Math.PI) / 2);
  pen.rotate(3 * Math.PI * vanishing ** 2);
  pen.scale(1 - vanishing, 1 - vanishing);
  const gape = 0.08 + 0.72 * mouth;
  pen.beginPath();
  pen.moveTo(-0.5, 0);
  pen.arc(0, 0, 2.75, gape, -gape);
  pen.fillStyle = GOLD;
  pen.fill();
  pen.fillStyle = LEAF;
  pen.fill(SPROUT);
  dot(pen, FLOOR, -0.1, -1.5, 0.42);
  dot(pen, "#ff9e5e", -1.4, 0.1, 0.55);
}

/**
 * @param {Pen} pen
 * @param {GhostFigure} ghost
 * @param {number} number
 */
export function drawGhost(pen, { look, heading, scale = 1 }, number) {
  pen.scale(scale, scale);
  if (look !== "eyes") {
    pen.fillStyle = { hunting: GHOST_COLOURS[number], edible: "#4263eb", recovering: "#f1f3f9" }[
      look
    ];
    pen.fill(BODY);
    pen.fill(CRESTS[number]);
  }
  if (look === "edible" || look === "recovering") {
    const ink = look === "edible" ? "#ffffff" : "#d6336c";
    for (const side of [-1, 1]) dot(pen, ink, side, -0.6, 0.36);
    pen.beginPath();
    pen.arc(0, 1.5, 0.9, 1.1 * Math.PI, 1.9 * Math.PI);
    Object.assign(pen, { strokeStyle: ink, lineWidth: 0.35 }).stroke();
    return;
  }
  const [right, down] = OFFSETS[heading];
  for (const side of [-1, 1]) {
    dot(pen, "#ffffff", side + 0.25 * right, -0.3 + 0.25 * down, 0.85);
    dot(pen, "#1b2a5c", side + 0.6 * right, -0.3 + 0.6 * down, 0.45);
  }
}

/**
 * @param {Pen} pen
 * @param {number} points
 */
export function drawFruit(pen, points) {
  const [colour, outline] = FRUITS[points];
  pen.fillStyle = colour;
  pen.fill(new Path2D(outline), "evenodd");
  pen.fillStyle = LEAF;
  if (points !== 700) pen.fill(STEM_LEAF);
}

/**
 * Text on a filled box, legible over anything.
 * @param {Pen} pen
 * @param {string} text
 * @param {[number, number]} at
 * @param {string} [background]
 * @param {string} [ink]
 */
export function drawLabel(pen, text, [x, y], background = "#ffffff", ink = FLOOR) {
  // Browsers refuse or distort very small font sizes, so the text is scaled down instead.
  pen.save();
  pen.translate(x, y);
  pen.scale(0.2, 0.2);
  Object.assign(pen, {
    font: "700 16px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });
  const width = pen.measureText(text).width + 10;
  pen.beginPath();
  pen.roundRect(-width / 2, -11, width, 22, 6);
  Object.assign(pen, { fillStyle: background }).fill();
  Object.assign(pen, { fillStyle: ink }).fillText(text, 0, 1);
  pen.restore();
}
