/** Draws a maze square by square, whether or not it can be played. A square is 4 units wide. */

import { PILL as PILL_COLOUR, dot, drawGhost, drawPacman } from "../sprites.js";
import { COLOURS, DOOR as DOOR_COLOUR, FLOOR as NIGHT } from "../walls.js";
import { DOOR, LAIR, PILL, POWER, START, WALL, find, sizeOf } from "./edits.js";

/** @import { Mirrors } from "./edits.js" */
/** @import { Point } from "../types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const [LINES, AXIS, LAIR_FLOOR, FAULT] = ["#ffffff1c", "#ffd23f99", "#4a2440", "#ff5d5d"];
const [[WALL_EDGE], WALL_FILLING] = [COLOURS[0], "#1d5a66"];

/**
 * @param {Pen} pen
 * @param {string[]} rows
 */
function drawWalls(pen, rows) {
  /** @type {(x: number, y: number) => boolean} */
  const isWall = (x, y) => rows[y]?.[x] === WALL;
  const [mesh, blocks] = [new Path2D(), new Path2D()];
  for (const [x, y] of find(rows, WALL)) {
    mesh.moveTo(4 * x + (isWall(x + 1, y) ? 4 : 0.001), 4 * y);
    mesh.lineTo(4 * x, 4 * y);
    if (isWall(x, y + 1)) mesh.lineTo(4 * x, 4 * y + 4);
    if (isWall(x + 1, y) && isWall(x, y + 1) && isWall(x + 1, y + 1)) blocks.rect(4 * x, 4 * y, 4, 4);
  }
  Object.assign(pen, { strokeStyle: WALL_EDGE, lineWidth: 3.3 }).stroke(mesh);
  Object.assign(pen, { strokeStyle: WALL_FILLING, lineWidth: 2.6 }).stroke(mesh);
  Object.assign(pen, { fillStyle: WALL_FILLING }).fill(blocks);
}

/**
 * @param {Pen} pen
 * @param {number[]} size
 * @param {Mirrors} mirrors
 */
function drawGuides(pen, [width, height], { across, down }) {
  const [lines, axes] = [new Path2D(), new Path2D()];
  for (let x = 1; x < width; x += 1) lines.rect(4 * x - 2.06, -2, 0.12, 4 * height);
  for (let y = 1; y < height; y += 1) lines.rect(-2, 4 * y - 2.06, 4 * width, 0.12);
  for (let y = 0; across && y < height; y += 1) axes.rect(2 * width - 2.12, 4 * y + 1, 0.24, 2);
  for (let x = 0; down && x < width; x += 1) axes.rect(4 * x + 1, 2 * height - 2.12, 2, 0.24);
  Object.assign(pen, { fillStyle: LINES }).fill(lines);
  Object.assign(pen, { fillStyle: AXIS }).fill(axes);
}

/**
 * @param {Pen} pen
 * @param {Point} square
 * @param {() => void} draw a figure, which is made to fit
 */
function drawFigure(pen, [x, y], draw) {
  pen.save();
  pen.translate(4 * x, 4 * y);
  pen.scale(0.58, 0.58);
  draw();
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {string[]} rows
 */
function drawThings(pen, rows) {
  const lair = find(rows, LAIR);
  pen.fillStyle = LAIR_FLOOR;
  for (const [x, y] of lair) pen.fillRect(4 * x - 2, 4 * y - 2, 4.05, 4.05);
  pen.fillStyle = DOOR_COLOUR;
  for (const [x, y] of find(rows, DOOR)) {
    const isUpright = [rows[y][x - 1], rows[y][x + 1]].includes(LAIR);
    const [across, down] = isUpright ? [0.4, 2] : [2, 0.4];
    pen.fillRect(4 * x - across, 4 * y - down, 2 * across, 2 * down);
  }
  const seats = lair.filter(([, y]) => y === lair[lair.length >> 1][1]);
  const ghosts = Math.min(seats.length, 4);
  seats.slice(0, ghosts).forEach(([x, y], number) => {
    /** @type {Point} */
    const at = [x + (seats.length - ghosts) / 2, y];
    drawFigure(pen, at, () => drawGhost(pen, { at, look: "hunting", heading: 4 }, number));
  });
  for (const [x, y] of find(rows, PILL)) dot(pen, PILL_COLOUR, 4 * x, 4 * y, 0.55);
  for (const [x, y] of find(rows, POWER)) dot(pen, PILL_COLOUR, 4 * x, 4 * y, 1.4);
  for (const square of find(rows, START)) {
    drawFigure(pen, square, () => drawPacman(pen, { at: square, heading: 1, mouth: 0.8 }));
  }
}

/**
 * A cross in a ring, so that colour is not the only sign.
 * @param {Pen} pen
 * @param {Point} square
 */
function drawFault(pen, [x, y]) {
  dot(pen, "#ffffff", 4 * x, 4 * y, 2.1);
  dot(pen, FAULT, 4 * x, 4 * y, 1.75);
  const cross = new Path2D(`M${4 * x - 0.8} ${4 * y - 0.8}l1.6 1.6m0-1.6l-1.6 1.6`);
  Object.assign(pen, { strokeStyle: NIGHT, lineWidth: 0.5 }).stroke(cross);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string[]} rows
 * @param {{mirrors?: Mirrors, faults?: Point[], cursor?: Point | null}} [marks]
 */
export function drawRows(canvas, rows, { mirrors, faults = [], cursor } = {}) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const [width, height] = sizeOf(rows);
  const [across, down] = [canvas.width / width / 4, canvas.height / height / 4];
  pen.setTransform(across, 0, 0, down, 2 * across, 2 * down);
  pen.lineCap = pen.lineJoin = "round";
  Object.assign(pen, { fillStyle: NIGHT }).fillRect(-2, -2, 4 * width, 4 * height);
  drawWalls(pen, rows);
  if (mirrors) drawGuides(pen, [width, height], mirrors);
  drawThings(pen, rows);
  for (const square of faults) drawFault(pen, square);
  if (!cursor) return;
  Object.assign(pen, { strokeStyle: "#ffd23f", lineWidth: 0.6 });
  pen.strokeRect(4 * cursor[0] - 2, 4 * cursor[1] - 2, 4, 4);
}
