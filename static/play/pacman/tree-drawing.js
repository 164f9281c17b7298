/** Draws a search tree into the corridors that it explores. */

import { OFFSETS } from "./maze.js";

/** @import { Maze } from "./maze.js" */
/** @import { Tree } from "./types.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const RISKY = 0.6;
const WIDEST = 5;

/**
 * For each node of the tree, the maze's nodes that lead to it.
 * @param {Maze} maze
 * @param {number} root
 * @param {Tree} tree
 */
export function corridorsOf(maze, root, { edges }) {
  const corridors = [[root]];
  for (const [parent, direction] of edges) {
    corridors.push(maze.corridor(corridors[parent][corridors[parent].length - 1], direction));
  }
  return corridors;
}

/** @param {number} survival */
function survivalColour(survival) {
  return `hsl(${Math.round(150 * survival ** 1.5)} 75% ${Math.round(52 - 14 * survival)}%)`;
}

/**
 * @param {Pen} pen
 * @param {Maze} maze
 * @param {number[]} nodes
 * @param {string} colour
 * @param {number} width
 * @param {number[]} [dashes]
 */
export function drawWay(pen, maze, nodes, colour, width, dashes = []) {
  pen.save();
  pen.setLineDash(dashes);
  Object.assign(pen, {
    strokeStyle: colour,
    lineWidth: width,
    lineCap: dashes.length ? "butt" : "round",
  });
  pen.stroke(maze.path(nodes));
  pen.restore();
}

/**
 * @param {Pen} pen
 * @param {Maze} maze
 * @param {number[]} nodes
 * @param {string} [colour]
 */
export function drawArrow(pen, maze, nodes, colour = "#ffffff") {
  if (nodes.length < 2) return;
  drawWay(pen, maze, nodes, colour, 0.6);
  const [before, last] = nodes.slice(-2);
  const [right, down] =
    OFFSETS[maze.exits(before).find((way) => maze.neighbour(before, way) === last) ?? 4];
  const [x, y] = maze.pointOf(last);
  pen.beginPath();
  pen.moveTo(x + 1.6 * right, y + 1.6 * down);
  pen.lineTo(x - right - 1.6 * down, y - down - 1.6 * right);
  pen.lineTo(x - right + 1.6 * down, y - down + 1.6 * right);
  Object.assign(pen, { fillStyle: colour }).fill();
}

/**
 * Width shows visits, and colour survival. Risky corridors are dashed as well.
 * @param {Pen} pen
 * @param {Maze} maze
 * @param {number[][]} corridors
 * @param {Tree} tree
 */
export function drawTree(pen, maze, corridors, { edges }) {
  const most = Math.max(1, ...edges.map(([, , visits]) => visits));
  // The tree can hold one corridor many times, so the most visited of them stands for all.
  const drawn = new Set();
  // A corridor beyond a deadly one only hears of the lucky runs, and must not look safe.
  const survivals = [1];
  const byVisits = edges.map(([parent, , visits, own], index) => {
    survivals.push(Math.min(own, survivals[parent]));
    return { visits, survival: survivals[index + 1], nodes: corridors[index + 1] };
  });
  byVisits.sort((one, other) => other.visits - one.visits);
  for (const { visits, survival, nodes } of byVisits) {
    const name = [nodes[1], nodes[nodes.length - 2]].sort().join();
    if (drawn.has(name)) continue;
    drawn.add(name);
    const colour = visits ? survivalColour(survival) : "#7c8aa5";
    const width = 0.8 + (WIDEST - 0.8) * Math.sqrt(visits / most);
    drawWay(pen, maze, nodes, colour, width, visits && survival < RISKY ? [1.4, 0.7] : []);
  }
}

/**
 * @param {Pen} pen
 * @param {Maze} maze
 * @param {number} root
 * @param {Tree} tree
 */
export function drawSearch(pen, maze, root, tree) {
  const corridors = corridorsOf(maze, root, tree);
  drawTree(pen, maze, corridors, tree);
  drawArrow(
    pen,
    maze,
    tree.path.flatMap((node) => corridors[node].slice(1)),
  );
}
