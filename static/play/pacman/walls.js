/** Paints a maze's walls, which are whatever lies far enough from every corridor. */

/** @import { Maze } from "./maze.js" */

export const FLOOR = "#0b1220";
export const DOOR = "#f3b7d4";
const CLEARANCE = 3;
/** An edge and a filling for each level in turn. */
export const COLOURS = [
  ["#4fd1c5", "#123b46"],
  ["#a3d977", "#23402c"],
  ["#f79a72", "#472a2c"],
  ["#a99cff", "#2b2a57"],
];
const FLASH = ["#ffffff", "#55627a"];

/**
 * The stretch from the door's corridor to the lair.
 * @param {Maze} maze
 */
function doorway(maze) {
  const [left, top, right, bottom] = maze.picture.lair;
  const [x, y] = maze.pointOf(maze.picture.door);
  const inside = [Math.min(Math.max(x, left), right), Math.min(Math.max(y, top), bottom)];
  return { x, y, across: inside[0] - x, down: inside[1] - y };
}

/**
 * @param {Maze} maze
 * @returns {(x: number, y: number) => boolean}
 */
function solidity(maze) {
  const open = new Set();
  /** @param {number[]} box left, top, right, bottom */
  const clear = ([left, top, right, bottom]) => {
    for (let x = left - CLEARANCE; x <= right + CLEARANCE; x += 1) {
      for (let y = top - CLEARANCE; y <= bottom + CLEARANCE; y += 1) open.add(x * 1024 + y);
    }
  };
  const { x, y, across, down } = doorway(maze);
  for (const [nodeX, nodeY] of maze.picture.nodes) clear([nodeX, nodeY, nodeX, nodeY]);
  clear(maze.picture.lair);
  clear([
    Math.min(x, x + across),
    Math.min(y, y + down),
    Math.max(x, x + across),
    Math.max(y, y + down),
  ]);
  return (pointX, pointY) => !open.has(pointX * 1024 + pointY);
}

/**
 * A mesh of lines, one node apart, that covers the walls. Stroking it rounds their corners.
 * @param {Maze} maze
 */
function wallMesh(maze) {
  const isSolid = solidity(maze);
  const { left, top, width, height } = maze.bounds;
  const mesh = new Path2D();
  /** @param {[number, number][]} line */
  const addRuns = (line) => {
    const solid = line.map(([x, y]) => isSolid(x, y));
    line.forEach(([x, y], index) => {
      if (solid[index] && !solid[index - 1]) mesh.moveTo(x, y);
      if (solid[index] && !solid[index + 1]) mesh.lineTo(x + 0.001, y);
    });
  };
  const columns = Array.from({ length: width - 1 }, (_, step) => left + 1 + step);
  const rows = Array.from({ length: height - 1 }, (_, step) => top + 1 + step);
  for (const y of rows) addRuns(columns.map((x) => [x, y]));
  for (const x of columns) addRuns(rows.map((y) => [x, y]));
  return mesh;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Maze} maze
 * @param {number | null} level null for the flash of a cleared maze
 */
export function paintWalls(pen, maze, level) {
  const [edge, filling] = level === null ? FLASH : COLOURS[level % COLOURS.length];
  const { left, top, width, height } = maze.bounds;
  const mesh = wallMesh(maze);
  pen.fillStyle = FLOOR;
  pen.fillRect(left - 1, top - 1, width + 2, height + 2);
  pen.lineCap = pen.lineJoin = "round";
  Object.assign(pen, { strokeStyle: edge, lineWidth: 2 }).stroke(mesh);
  Object.assign(pen, { strokeStyle: filling, lineWidth: 1.2 }).stroke(mesh);
  const { x, y, across, down } = doorway(maze);
  const [right, below] = [Math.sign(across), Math.sign(down)];
  pen.beginPath();
  pen.moveTo(x + 4 * right - 2.4 * below, y + 4 * below - 2.4 * right);
  pen.lineTo(x + 4 * right + 2.4 * below, y + 4 * below + 2.4 * right);
  Object.assign(pen, { strokeStyle: DOOR, lineWidth: 0.6 }).stroke();
}
