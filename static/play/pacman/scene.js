/** Turns the views of two neighbouring ticks into the scene at a moment between them. */

import { formatNumber } from "../../common/i18n.js";
import { inLair } from "./lair.js";

/** @import { Maze } from "./maze.js" */
/** @import { Figure, GhostFigure, GhostView, Point, View } from "./types.js" */

/**
 * Everything that one drawing of the board shows.
 * @typedef {object} Scene
 * @property {Maze} maze
 * @property {number} level
 * @property {string} pills
 * @property {Figure & {mouth: number, vanishing?: number}} pacman
 * @property {GhostFigure[]} ghosts
 * @property {{at: Point, points: number} | null} fruit
 * @property {boolean} [flash]
 * @property {{at: Point, text: string}[]} [labels]
 * @property {(pen: CanvasRenderingContext2D) => void} [below] draws on the floor
 * @property {(pen: CanvasRenderingContext2D) => void} [above] draws over everything
 */

const WARNING_TICKS = 50;
const BLINK_TICKS = 10;
const LABEL_TICKS = 22;
const FREEZE_SECONDS = 0.45;
const VANISH_SECONDS = 1;

/**
 * @param {GhostView} ghost
 * @returns {GhostFigure["look"]}
 */
function lookOf({ eyes, edible }) {
  if (!edible) return eyes ? "eyes" : "hunting";
  const blinks = edible <= WARNING_TICKS && edible % BLINK_TICKS > BLINK_TICKS / 2 - 1;
  return blinks ? "recovering" : "edible";
}

/**
 * @param {Maze[]} mazes
 * @param {View} from
 * @param {View} [to]
 * @param {number} [part] how far the next tick has come, from 0 to 1
 * @returns {Scene}
 */
export function sceneBetween(mazes, from, to = from, part = 0) {
  const maze = mazes[from.maze];
  const next = to === from ? from : (to.ending ?? to);
  /** @type {(one: import("./types.js").Place, other: import("./types.js").Place) => Point} */
  const moving = (one, other) => maze.between(maze.locate(one), maze.locate(other), part);
  const at = moving(from.pacman, next.pacman);
  return {
    maze,
    level: from.level,
    pills: from.pills,
    pacman: {
      at,
      heading: next.pacman.heading,
      mouth: Math.abs(Math.cos((at[0] + at[1] + 2) * (Math.PI / 6))),
    },
    ghosts: from.ghosts.map((ghost, number) => ({
      ...(ghost.lair
        ? inLair(maze, number, ghost.lair - part)
        : { at: moving(ghost, next.ghosts[number]) }),
      heading: next.ghosts[number].heading,
      look: lookOf(ghost),
      inLair: Boolean(ghost.lair),
    })),
    fruit: from.fruit && {
      at: moving(from.fruit, next.fruit ?? from.fruit),
      points: from.fruit.points,
    },
  };
}

/**
 * A maze before its game begins.
 * @param {Maze} maze
 * @param {number} level gives the walls their colour
 */
export function openingScene(maze, level) {
  const { door, start } = maze.picture;
  const ghosts = Array(4).fill({ node: door, heading: 4, lag: 0, lair: 99 });
  const pacman = { node: start, heading: 3, lag: 0, speed: 0 };
  const view = { maze: 0, level, pills: "f".repeat(128), pacman, ghosts, fruit: null };
  return sceneBetween([maze], /** @type {any} */ (view));
}

/**
 * A death or a cleared maze, `seconds` after it happened.
 * @param {Maze[]} mazes
 * @param {View} view
 * @param {number} seconds
 * @returns {Scene}
 */
export function endingScene(mazes, view, seconds) {
  const scene = sceneBetween(mazes, view.ending ?? view);
  const since = seconds - FREEZE_SECONDS;
  if (since < 0) return scene;
  if (view.events.includes("died")) {
    const vanishing = Math.min(1, since / VANISH_SECONDS);
    return { ...scene, ghosts: [], pacman: { ...scene.pacman, vanishing } };
  }
  return view.ending ? { ...scene, ghosts: [], flash: since % 0.5 < 0.25 } : scene;
}

/**
 * The points for ghosts and fruit that were eaten in the last moments.
 * @param {Maze} maze
 * @param {(tick: number) => View | undefined} viewAt
 * @param {number} now
 */
export function recentPoints(maze, viewAt, now) {
  const labels = [];
  for (let tick = Math.floor(now); tick > now - LABEL_TICKS; tick -= 1) {
    const [before, view] = [viewAt(tick - 1), viewAt(tick)];
    if (!before || !view || view.ending) break;
    if (!view.events.includes("ghost") && !view.events.includes("fruit")) continue;
    const [x, y] = maze.locate(view.pacman);
    const points = 100 * Math.floor((view.score - before.score) / 100);
    labels.push({
      text: formatNumber(points),
      at: /** @type {Point} */ ([x, y - 5 - (now - tick) / 10]),
    });
  }
  return labels;
}
