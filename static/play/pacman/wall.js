/** Pac-Man on a class's wall; see live/tile.d.ts. */

import { fetchJson } from "../../common/fetch-json.js";
import { prefersStillness } from "../../common/motion.js";
import { mount } from "./board.js";
import { LETTERS, Maze } from "./maze.js";
import { sceneBetween } from "./scene.js";
import { drawArrow, drawWay } from "./tree-drawing.js";

/** @import { Picture, View } from "./types.js" */

export const SHAPE = 0.94;

const FRAME_MILLISECONDS = 200;

/** @type {Map<string, Promise<Maze[]>>} */
const loaded = new Map();

/** @param {string} url */
function loadMazes(url) {
  const mazes =
    loaded.get(url) ??
    fetchJson(url).then((/** @type {Picture[]} */ all) => all.map((each) => new Maze(each)));
  loaded.set(url, mazes);
  mazes.catch(() => loaded.delete(url));
  return mazes;
}

/** @type {import("../../live/tile.js").TileModule["mountTile"]} */
export function mountTile(element, { scenery, large }) {
  const board = mount(element);
  /** @type {Maze[]} */
  let mazes = [];
  /** @type {{from: View, to: View, since: number} | null} */
  let step = null;
  let [advised, animation] = [-1, 0];

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {View} view
   */
  function drawAdvice(pen, { maze: number, pacman: { node } }) {
    const maze = mazes[number];
    if (!maze.exits(node).includes(advised)) return;
    const way = maze.corridor(node, advised).slice(0, 14);
    drawWay(pen, maze, way, "#18aa61", 4.4);
    drawArrow(pen, maze, way);
  }

  function draw() {
    cancelAnimationFrame(animation);
    if (!step || !mazes.length) return;
    const { from, to, since } = step;
    const part = (performance.now() - since) / FRAME_MILLISECONDS;
    const glides = large && part < 1 && from.level === to.level && !prefersStillness();
    const scene = glides ? sceneBetween(mazes, from, to, part) : sceneBetween(mazes, to);
    board.draw({ ...scene, below: (pen) => drawAdvice(pen, to) });
    if (glides) animation = requestAnimationFrame(draw);
  }

  return {
    async show(view) {
      step = { from: step?.to ?? view, to: view, since: performance.now() };
      if (!mazes.length) mazes = await loadMazes(scenery ?? "").catch(() => []);
      draw();
    },
    mark(direction) {
      advised = direction ? LETTERS.indexOf(direction) : -1;
      draw();
    },
  };
}
