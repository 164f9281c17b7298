/** Each stage of one simulation, drawn on the maze. */

import { formatNumber } from "../../common/i18n.js";
import { prefersReducedMotion } from "../../common/motion.js";
import { OFFSETS } from "./maze.js";
import { drawLabel } from "./sprites.js";
import { corridorsOf, drawArrow, drawTree, drawWay } from "./tree-drawing.js";

/** @import { Stage } from "./lesson-text.js" */
/** @import { Maze } from "./maze.js" */
/** @import { Figure, GhostFigure, Lesson } from "./types.js" */
/** @import { Scene } from "./scene.js" */

const GOLD = "#ffd23f";
const PLAYOUT_TICKS_A_SECOND = 30;
/** @type {GhostFigure["look"][]} */
const LOOKS = ["hunting", "edible", "eyes"];

/**
 * @param {Maze} maze
 * @param {number} from
 * @param {number} to
 * @param {number} part
 * @returns {Figure}
 */
function figure(maze, from, to, part) {
  const [start, end] = [maze.pointOf(from), maze.pointOf(to)];
  const [right, down] = [0, 1].map((axis) => Math.sign(end[axis] - start[axis]));
  const heading = OFFSETS.findIndex(([x, y]) => x === right && (right || y === down));
  return { at: maze.between(start, end, part), heading };
}

/**
 * @param {Scene} scene
 * @param {Lesson} lesson
 * @param {number} root
 * @param {number} seconds
 * @returns {Scene}
 */
function playoutScene(scene, { playout: { trail, tree_ticks: treeTicks } }, root, seconds) {
  const { maze } = scene;
  const last = trail.length - 1;
  const now = prefersReducedMotion() ? last : Math.min(last, seconds * PLAYOUT_TICKS_A_SECOND);
  const tick = Math.min(last, Math.floor(now) + 1);
  const [from, to, part] = [trail[Math.max(0, tick - 1)], trail[tick], now - tick + 1];
  const way = [root, ...trail.slice(0, tick + 1).map(([node]) => node)];
  const her = figure(maze, from[0], to[0], part);
  return {
    ...scene,
    pacman: { ...scene.pacman, ...her, heading: her.heading % 4 },
    ghosts: scene.ghosts.map((ghost, number) => {
      const [start, end] = [from[1 + 2 * number], to[1 + 2 * number]];
      if (Math.min(start, end) < 0) return { ...ghost, look: ghost.inLair ? ghost.look : "eyes" };
      return { ...figure(maze, start, end, part), look: LOOKS[to[2 + 2 * number]] };
    }),
    below: (pen) => {
      drawWay(pen, maze, way.slice(0, treeTicks + 1), "#ffffff", 1.4);
      drawWay(pen, maze, way.slice(treeTicks), GOLD, 1.4, [1.2, 0.8]);
    },
  };
}

/**
 * @param {Lesson} lesson
 * @param {Stage} stage
 * @returns {{path: number[], labels: {node: number, text: string, chosen: boolean}[]}}
 */
function highlights({ selection, expansion, backup }, stage) {
  const path = selection.map(({ chosen }) => chosen);
  if (stage.step === "selection") {
    const { options, chosen } = selection[stage.depth];
    const labels = options.map(({ node, value, bonus }) => {
      return {
        node,
        text: bonus === null ? "?" : formatNumber(value + bonus, 5),
        chosen: node === chosen,
      };
    });
    return { path: path.slice(0, stage.depth + 1), labels };
  }
  if (stage.step === "expansion") {
    const labels = expansion.added.map((node) => ({
      node,
      text: "+",
      chosen: node === expansion.leaf,
    }));
    return { path: [...new Set([...path, expansion.leaf])], labels };
  }
  const labels = backup.map(({ node, after }) => ({
    node,
    text: formatNumber(after.value, 4),
    chosen: true,
  }));
  return { path: backup.map(({ node }) => node).reverse(), labels };
}

/**
 * @param {Scene} scene the paused game
 * @param {number} root Pac-Man's node
 * @param {Lesson} lesson
 * @param {Stage} stage
 * @param {number} seconds since the stage began
 * @returns {Scene}
 */
export function lessonScene(scene, root, lesson, stage, seconds) {
  if (stage.step === "playout") return playoutScene(scene, lesson, root, seconds);
  const { maze } = scene;
  const corridors = corridorsOf(maze, root, lesson.after);
  const { path, labels } = highlights(lesson, stage);
  const way = [root, ...path.flatMap((node) => corridors[node].slice(1))];
  return {
    ...scene,
    below: (pen) => {
      drawTree(pen, maze, corridors, stage.step === "selection" ? lesson.before : lesson.after);
      drawArrow(pen, maze, stage.step === "backup" ? way.slice(3).reverse() : way);
    },
    above: (pen) => {
      /** @type {number[][]} */
      const taken = [];
      for (const { node, text, chosen } of labels) {
        const nodes = corridors[node];
        const at = maze.pointOf(nodes[Math.min(nodes.length - 1, 10)]);
        while (taken.some(([x, y]) => Math.abs(x - at[0]) < 16 && Math.abs(y - at[1]) < 4.5)) {
          at[1] -= 1;
        }
        taken.push(at);
        drawLabel(pen, text, at, chosen ? GOLD : "#ffffff");
      }
    },
  };
}
