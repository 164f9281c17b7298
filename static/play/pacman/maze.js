/** A maze's geometry. Lengths are in nodes, of which four lie between two pills. */

import { fetchJson } from "../../common/fetch-json.js";

/** @import { Picture, Place, Point } from "./types.js" */

export const LETTERS = "NESW";
export const OFFSETS = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, 0],
];
const MARGIN = 6;

export class Maze {
  /** How far a tunnel jumps, across and down; 0 without one. */
  period = [0, 0];

  /** @param {Picture} picture */
  constructor(picture) {
    this.picture = picture;
    picture.nodes.forEach((node, number) => {
      for (const axis of [0, 1]) {
        const next = picture.nodes[this.neighbour(number, axis + 1)];
        if (next && next[axis] < node[axis]) this.period[axis] = node[axis] + 1 - next[axis];
      }
    });
    const [[left, right], [top, bottom]] = [0, 1].map((axis) => this.#extent(axis));
    this.bounds = { left, top, width: right - left, height: bottom - top };
  }

  /**
   * @param {number} node
   * @param {number} direction
   * @returns {number} -1 at a wall
   */
  neighbour(node, direction) {
    return this.picture.nodes[node][2 + direction] ?? -1;
  }

  /** @param {number} node */
  exits(node) {
    return [0, 1, 2, 3].filter((direction) => this.neighbour(node, direction) >= 0);
  }

  /**
   * @param {number} node
   * @returns {Point}
   */
  pointOf(node) {
    const [x, y] = this.picture.nodes[node];
    return [x, y];
  }

  /**
   * @param {Place} place
   * @returns {Point}
   */
  locate({ node, heading, lag }) {
    const [x, y] = this.pointOf(node);
    return [x - lag * OFFSETS[heading][0], y - lag * OFFSETS[heading][1]];
  }

  /**
   * A point on the way between two others, through a tunnel if that is where the way leads.
   * @param {Point} from
   * @param {Point} to
   * @param {number} part
   * @returns {Point}
   */
  between(from, to, part) {
    const [across, down] = [0, 1].map((axis) => {
      const [gap, period] = [to[axis] - from[axis], this.period[axis]];
      return period && Math.abs(gap) > period - MARGIN ? gap - Math.sign(gap) * period : gap;
    });
    if (Math.hypot(across, down) > MARGIN) return from;
    return [from[0] + part * across, from[1] + part * down];
  }

  /**
   * The nodes from this one to the next junction.
   * @param {number} node
   * @param {number} direction
   */
  corridor(node, direction) {
    const nodes = [node];
    for (let ways = [direction]; ways.length === 1;) {
      const [way] = ways;
      const next = this.neighbour(nodes[nodes.length - 1], way);
      nodes.push(next);
      ways = this.exits(next).filter((exit) => exit !== (way ^ 2));
    }
    return nodes;
  }

  /**
   * A line along these nodes, broken where it leaves by a tunnel.
   * @param {number[]} nodes
   */
  path(nodes) {
    const path = new Path2D();
    nodes.forEach((node, index) => {
      const [x, y] = this.pointOf(node);
      const [lastX, lastY] = this.pointOf(nodes[index - 1] ?? node);
      if (index && Math.hypot(x - lastX, y - lastY) < MARGIN) path.lineTo(x, y);
      else path.moveTo(x, y);
    });
    return path;
  }

  /**
   * The picture reaches a wall's width past the outermost corridors, and shows every pill.
   * @param {number} axis
   */
  #extent(axis) {
    const { nodes, pills } = this.picture;
    const crosswise = nodes.filter((node) => node[2 + axis] >= 0 || node[4 + axis] >= 0);
    const edges = [
      ...crosswise.flatMap((node) => [node[axis] - MARGIN, node[axis] + MARGIN]),
      ...pills.flatMap((node) => [nodes[node][axis] - 2, nodes[node][axis] + 2]),
      ...[axis, axis + 2].flatMap((side) =>
        [-MARGIN, MARGIN].map((by) => this.picture.lair[side] + by),
      ),
    ];
    return [Math.min(...edges), Math.max(...edges)];
  }
}

/**
 * @param {string} pills a view's bits, in hex
 * @param {number} number
 */
export function hasPill(pills, number) {
  const byte = parseInt(pills.slice(2 * (number >> 3), 2 * (number >> 3) + 2), 16);
  return Boolean((byte >> (number & 7)) & 1);
}

/** @type {Map<string, Promise<Maze[]>>} A wall's boards share one request. */
const loaded = new Map();

/** @param {string} url */
export function loadMazes(url) {
  const mazes =
    loaded.get(url) ??
    fetchJson(url).then((/** @type {Picture[]} */ all) => all.map((each) => new Maze(each)));
  loaded.set(url, mazes);
  mazes.catch(() => loaded.delete(url));
  return mazes;
}
