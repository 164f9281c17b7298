/** The picture on its card: a chase around a small maze. */

import { byId } from "../../common/dom.js";
import { prefersReducedMotion } from "../../common/motion.js";
import { mount } from "./board.js";
import { Maze, OFFSETS } from "./maze.js";
import { drawArrow, drawWay } from "./tree-drawing.js";

/** @import { Figure } from "./types.js" */

const [WIDTH, HEIGHT] = [60, 48];
const NODES_A_SECOND = 18;
const LAPS = 3;
/** The corners of the lap that everyone runs. */
const LAP = [
  [0, 0],
  [24, 0],
  [24, 12],
  [48, 12],
  [48, 36],
  [36, 36],
  [36, 48],
  [0, 48],
  [0, 0],
];
const OTHER_CORRIDORS = [
  [
    [24, 0],
    [WIDTH, 0],
    [WIDTH, HEIGHT],
    [36, HEIGHT],
  ],
  [
    [24, 12],
    [12, 12],
    [12, 36],
    [36, 36],
  ],
  [
    [0, 24],
    [12, 24],
  ],
  [
    [48, 24],
    [WIDTH, 24],
  ],
];

/** @type {number[][]} */
const nodes = [];

/**
 * @param {number} x
 * @param {number} y
 */
function nodeAt(x, y) {
  const found = nodes.findIndex((node) => node[0] === x && node[1] === y);
  return found < 0 ? nodes.push([x, y, -1, -1, -1, -1]) - 1 : found;
}

/**
 * Adds a corridor through these corners, and returns its steps.
 * @param {number[][]} corners
 */
function dig([[x, y], ...corners]) {
  const steps = [];
  for (const [goalX, goalY] of corners) {
    const heading = OFFSETS.findIndex(
      ([a, b]) => a === Math.sign(goalX - x) && b === Math.sign(goalY - y),
    );
    while (x !== goalX || y !== goalY) {
      const [from, to] = [
        nodeAt(x, y),
        nodeAt((x += OFFSETS[heading][0]), (y += OFFSETS[heading][1])),
      ];
      [nodes[from][2 + heading], nodes[to][2 + (heading ^ 2)]] = [to, from];
      steps.push({ node: to, heading });
    }
  }
  return steps;
}

const lap = dig(LAP);
const branches = OTHER_CORRIDORS.map(dig);
const door = nodeAt(32, 12);
const powerful = [nodeAt(WIDTH, 4), nodeAt(0, 44)];
const small = [...nodes.keys()].filter(
  (n) => !powerful.includes(n) && (nodes[n][0] | nodes[n][1]) % 4 === 0,
);
const pills = [...powerful, ...small];
const maze = new Maze({ nodes, pills, power_pills: 2, start: 0, door, lair: [22, 20, 38, 28] });
const board = mount(byId("pacman-demo"));

/**
 * @param {number} steps
 * @returns {Figure}
 */
function runner(steps) {
  const { node, heading } = lap[(Math.floor(steps) + lap.length) % lap.length];
  return { at: maze.locate({ node, heading, lag: 1 - (steps - Math.floor(steps)) }), heading };
}

/** @param {number} milliseconds */
function draw(milliseconds) {
  const steps = 40 + (NODES_A_SECOND * milliseconds) / 1000;
  const ahead = Array.from(
    { length: 34 },
    (_, n) => lap[(Math.floor(steps) + n) % lap.length].node,
  );
  board.draw({
    maze,
    level: 0,
    pills: "f".repeat(128),
    pacman: { ...runner(steps), mouth: Math.abs(Math.cos(steps / 2)) },
    ghosts: [
      ...[16, 26].map((gap) => runner(steps - gap)),
      ...[26, 34].map((x) => /** @type {Figure} */ ({ at: [x, 24], heading: 0 })),
    ].map((figure) => ({ ...figure, look: "hunting" })),
    fruit: null,
    below: (pen) => {
      for (const branch of branches.filter(([{ node }]) =>
        maze.exits(node).some((way) => ahead.includes(maze.neighbour(node, way))),
      )) {
        drawWay(
          pen,
          maze,
          branch.slice(0, 22).map(({ node }) => node),
          "#c9a227",
          2,
        );
      }
      drawWay(pen, maze, ahead, "#18aa61", 4.4);
      drawArrow(pen, maze, ahead);
    },
  });
  if (!prefersReducedMotion() && steps < LAPS * lap.length) requestAnimationFrame(draw);
}

draw(0);
