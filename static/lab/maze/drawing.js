/** Paints a grid world in Pac-Man's art, with any values, arrows and route over it. */

import { formatNumber } from "../../common/i18n.js";
import { OFFSETS } from "../../play/pacman/maze.js";
import { dot, drawGhost, drawLabel, drawPacman } from "../../play/pacman/sprites.js";
import { FLOOR as FLOOR_COLOUR } from "../../play/pacman/walls.js";
import { GHOST, PILL, START, WALL } from "./learner.js";

/** @import { GridWorld } from "./learner.js" */
/** @import { Scene } from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

/** A square's side. */
const SIDE = 100;
const SPRITE_SCALE = 11;
const [WALL_EDGE, WALL_FILLING] = ["#4fd1c5", "#123b46"];
const ARROW = new Path2D("M0-47 13-31H-13z");

/** @param {number} value */
export function formatValue(value) {
  const rounded = Math.round(value * 10) / 10 || 0;
  return formatNumber(rounded, Math.abs(rounded) < 10 && !Number.isInteger(rounded) ? 1 : 0, { useGrouping: false });
}

/**
 * @param {GridWorld} world
 * @param {number} square
 * @returns {[number, number]}
 */
const middleOf = ({ width }, square) => [((square % width) + 0.5) * SIDE, (Math.floor(square / width) + 0.5) * SIDE];

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {[number, number]} at
 * @param {number} size
 * @param {number} width
 */
function write(pen, text, [x, y], size, width) {
  Object.assign(pen, { font: `700 ${size}px system-ui, sans-serif`, textAlign: "center", textBaseline: "middle" });
  Object.assign(pen, { strokeStyle: FLOOR_COLOUR, lineWidth: size / 5, fillStyle: "#ffffff" });
  pen.strokeText(text, x, y + 2, width);
  pen.fillText(text, x, y + 2, width);
}

/**
 * @param {Pen} pen
 * @param {GridWorld} world
 */
function paintWalls(pen, world) {
  const mesh = new Path2D();
  [...world.squares].forEach((kind, square) => {
    if (kind !== WALL) return;
    const [x, y] = middleOf(world, square);
    const joinsRight = (square + 1) % world.width > 0 && world.squares[square + 1] === WALL;
    mesh.roundRect(x - 38, y - 38, 76 + (joinsRight ? SIDE : 0), 76, 16);
    if (world.squares[square + world.width] === WALL) mesh.roundRect(x - 38, y - 38, 76, 76 + SIDE, 16);
  });
  Object.assign(pen, { strokeStyle: WALL_EDGE, lineWidth: 10 }).stroke(mesh);
  Object.assign(pen, { fillStyle: WALL_FILLING }).fill(mesh);
}

/**
 * @param {Pen} pen
 * @param {GridWorld} world
 * @param {Scene} scene
 */
function paintFloor(pen, world, { values, corrected }) {
  const largest = Math.max(10, ...values.map((value) => Math.abs(value ?? 0)));
  [...world.squares].forEach((kind, square) => {
    if (kind === WALL) return;
    const [[x, y], value] = [middleOf(world, square), values[square] ?? 0];
    const strength = 0.8 * (Math.abs(value) / largest) ** 0.7;
    pen.beginPath();
    pen.roundRect(x - 48, y - 48, 96, 96, 10);
    Object.assign(pen, { fillStyle: "#172236" }).fill();
    Object.assign(pen, { fillStyle: `rgba(${value > 0 ? "28,160,84" : "200,52,68"},${strength})` }).fill();
    if (square === corrected?.square) Object.assign(pen, { strokeStyle: "#ffffff", lineWidth: 5 }).stroke();
    if (kind === START) {
      pen.beginPath();
      pen.arc(x, y, 30, 0, 2 * Math.PI);
      Object.assign(pen, { strokeStyle: "#ffd23f70", lineWidth: 4 }).stroke();
    }
  });
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {GridWorld} world
 * @param {Scene} scene
 */
export function paintMaze(canvas, world, scene) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  const [width, height] = [world.width * SIDE, world.rows.length * SIDE];
  /** @type {(square: number, scale: number, draw: () => void) => void} */
  const onSquare = (square, scale, draw) => {
    pen.save();
    pen.translate(...middleOf(world, square));
    pen.scale(scale, scale);
    draw();
    pen.restore();
  };
  pen.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
  Object.assign(pen, { fillStyle: FLOOR_COLOUR, lineJoin: "round", lineCap: "round" }).fillRect(0, 0, width, height);
  paintFloor(pen, world, scene);
  paintWalls(pen, world);
  pen.beginPath();
  for (const square of scene.route ?? []) pen.lineTo(...middleOf(world, square));
  Object.assign(pen, { strokeStyle: "#ffd23fc0", lineWidth: 10 }).stroke();

  [...world.squares].forEach((kind, square) => {
    if (kind === GHOST) onSquare(square, SPRITE_SCALE, () => drawGhost(pen, /** @type {any} */ ({ look: "hunting", heading: 3 }), 0));
    if (kind === PILL) onSquare(square, 1, () => [34, 22].map((r) => dot(pen, r > 22 ? "#ffe9b833" : "#ffe9b8", 0, 0, r)));
    const [value, moveValues] = [scene.values[square], scene.moveValues?.[square]];
    const isUnder = square === scene.pacman?.square;
    if (isUnder) {
      onSquare(square, SPRITE_SCALE, () => drawPacman(pen, /** @type {any} */ ({ heading: scene.pacman?.heading, mouth: 0.8 })));
    }
    for (const [move, points] of moveValues ?? []) {
      const [right, down] = OFFSETS[move];
      onSquare(square, 1, () => write(pen, formatValue(points), [27 * right, 33 * down], 24, 40));
    }
    for (const move of scene.arrows[square]) {
      onSquare(square, moveValues ? 0.35 : 1, () => {
        pen.rotate((move * Math.PI) / 2);
        Object.assign(pen, { strokeStyle: FLOOR_COLOUR, lineWidth: 5 }).stroke(ARROW);
        Object.assign(pen, { fillStyle: "#ffffff" }).fill(ARROW);
      });
    }
    if (value !== null && !moveValues && !isUnder) onSquare(square, 1, () => write(pen, formatValue(value), [0, 0], 38, 60));
  });
  if (scene.corrected) {
    const { square, move, value } = scene.corrected;
    const [right, down] = OFFSETS[move];
    onSquare(square, 7, () => drawLabel(pen, formatValue(value), [7.4 * right, 6.4 * down]));
  }
}
