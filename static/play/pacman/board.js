/** The Pac-Man board: a canvas that draws scenes and reports swipes. It knows no sockets. */

import { fill, html } from "../../common/dom.js";
import { prefersReducedMotion } from "../../common/motion.js";
import { listenForSwipes } from "../../common/input.js";
import { LETTERS, hasPill, loadMazes } from "./maze.js";
import { sceneBetween } from "./scene.js";
import { PILL, dot, drawFruit, drawGhost, drawLabel, drawPacman } from "./sprites.js";
import { drawArrow, drawWay } from "./tree-drawing.js";
import { paintWalls } from "./walls.js";

/** @import { BoardDescriptor } from "../../live/board.js" */
/** @import { Maze } from "./maze.js" */
/** @import { Direction, Point, View } from "./types.js" */
/** @import { Scene } from "./scene.js" */

const MAX_PIXEL_RATIO = 2.5;
const WALL_FRAME_MILLISECONDS = 200;

/** @param {HTMLCanvasElement} canvas */
function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Maze} maze
 */
function useMazeUnits(pen, { bounds: { left, top, width, height } }) {
  const [across, down] = [pen.canvas.width / width, pen.canvas.height / height];
  pen.setTransform(across, 0, 0, down, -left * across, -top * down);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Scene} scene
 */
function drawPills(pen, { maze, pills }) {
  const pulse = prefersReducedMotion() ? 0 : Math.sin(performance.now() / 160);
  const { pills: nodes, power_pills: powerful } = maze.picture;
  const small = new Path2D();
  nodes.forEach((node, number) => {
    if (!hasPill(pills, number)) return;
    const [x, y] = maze.pointOf(node);
    if (number < powerful) {
      dot(pen, "#fde9cf33", x, y, 2.3 + 0.3 * pulse);
      dot(pen, PILL, x, y, 1.6 + 0.15 * pulse);
    } else {
      small.moveTo(x, y);
      small.arc(x, y, 0.55, 0, 2 * Math.PI);
    }
  });
  Object.assign(pen, { fillStyle: PILL }).fill(small);
}

/**
 * Draw at a point, and again on the far side if it lies in a tunnel's mouth.
 * @param {CanvasRenderingContext2D} pen
 * @param {Maze} maze
 * @param {Point} at
 * @param {() => void} draw
 */
function place(pen, { period: [across, down], bounds }, [x, y], draw) {
  /** @type {(at: number, period: number, from: number, size: number) => number[]} */
  const copies = (at, period, from, size) =>
    [...new Set([at, at - period, at + period])].filter(
      (each) => Math.abs(each - from - size / 2) < size / 2 + 3,
    );
  for (const copyX of copies(x, across, bounds.left, bounds.width)) {
    for (const copyY of copies(y, down, bounds.top, bounds.height)) {
      pen.save();
      pen.translate(copyX, copyY);
      draw();
      pen.restore();
    }
  }
}

/**
 * The element gives the room; the board takes the largest part of it that has the maze's shape.
 * @param {HTMLElement} element
 * @param {(direction: Direction) => void} [send]
 */
export function mount(element, send) {
  const canvas = html("canvas", { width: 1, height: 1 });
  const pen = penOf(canvas);
  /** @type {Map<number | null, HTMLCanvasElement>} */
  const backdrops = new Map();
  /** @type {Scene | null} */
  let shown = null;
  /** @type {Maze | null} */
  let fitted = null;

  /** @param {Maze} maze */
  function fit(maze) {
    const { width, height } = maze.bounds;
    const scale = Math.min(element.clientWidth / width, element.clientHeight / height);
    const ratio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
    canvas.style.width = `${scale * width}px`;
    canvas.width = Math.max(1, Math.round(scale * width * ratio));
    canvas.height = Math.max(1, Math.round(scale * height * ratio));
    backdrops.clear();
    fitted = maze;
  }

  /** @param {Scene} scene */
  function backdrop({ maze, level, flash }) {
    const key = flash ? null : level % 4;
    const made =
      backdrops.get(key) ?? html("canvas", { width: canvas.width, height: canvas.height });
    if (!backdrops.has(key)) {
      useMazeUnits(penOf(made), maze);
      paintWalls(penOf(made), maze, key);
      backdrops.set(key, made);
    }
    return made;
  }

  /** @param {Scene} scene */
  function draw(scene) {
    const { maze, pacman, fruit } = (shown = scene);
    if (maze !== fitted) fit(maze);
    pen.resetTransform();
    pen.drawImage(backdrop(scene), 0, 0);
    useMazeUnits(pen, maze);
    pen.lineCap = pen.lineJoin = "round";
    scene.below?.(pen);
    drawPills(pen, scene);
    if (fruit) place(pen, maze, fruit.at, () => drawFruit(pen, fruit.points));
    place(pen, maze, pacman.at, () => drawPacman(pen, pacman));
    scene.ghosts.forEach((ghost, number) => {
      place(pen, maze, ghost.at, () => drawGhost(pen, ghost, number));
    });
    for (const { text, at } of scene.labels ?? []) drawLabel(pen, text, at);
    scene.above?.(pen);
  }

  element.classList.add("pac-board");
  fill(element, canvas);
  new ResizeObserver(() => {
    fitted = null;
    if (shown) draw(shown);
  }).observe(element);
  if (send) listenForSwipes(element, send, true);
  return { draw };
}

/** @type {BoardDescriptor["mountTile"]} */
function mountTile(element, { scenery, large }) {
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
    const part = (performance.now() - since) / WALL_FRAME_MILLISECONDS;
    const glides = large && part < 1 && from.level === to.level && !prefersReducedMotion();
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

/** @type {BoardDescriptor} */
const descriptor = { shape: 0.94, mount, mountTile };
export default descriptor;
