// The kit for Pac-Man. A place is the number of a node, and pills lie four nodes apart.

"use strict";
{
  const DIRECTIONS = ["N", "E", "S", "W"];

  class Maze {
    #nodes;
    #exits;
    /** @type {Int16Array[]} */
    #distances = [];

    /** @param {{nodes: number[][], start: number, door: number}} picture */
    constructor({ nodes, start, door }) {
      this.start = start;
      this.door = door;
      this.#nodes = nodes;
      this.#exits = nodes.map(([, , ...others]) =>
        Object.fromEntries(others.flatMap((to, way) => (to < 0 ? [] : [[DIRECTIONS[way], to]]))),
      );
    }

    /**
     * Its x and y. The origin is at the top left.
     * @param {number} node
     */
    point(node) {
      return this.#nodes[node].slice(0, 2);
    }

    /**
     * The neighbouring node in each open direction.
     * @param {number} node
     */
    exits(node) {
      return this.#exits[node];
    }

    /**
     * Steps along the shortest way, tunnels included.
     * @param {number} origin
     * @param {number} target
     */
    distance(origin, target) {
      return (this.#distances[origin] ??= this.#measure(origin))[target];
    }

    /**
     * Undefined if there are no targets.
     * @param {number} origin
     * @param {number[]} targets
     */
    nearest(origin, targets) {
      const steps = targets.map((target) => this.distance(origin, target));
      return targets[steps.indexOf(Math.min(...steps))];
    }

    /**
     * The first direction of the shortest way.
     * @param {number} origin
     * @param {number} target
     */
    toward(origin, target) {
      const nodes = Object.values(this.exits(origin));
      return Object.keys(this.exits(origin))[nodes.indexOf(this.nearest(target, nodes))];
    }

    /** @param {number} origin */
    #measure(origin) {
      const steps = new Int16Array(this.#nodes.length).fill(-1);
      const queue = [origin];
      steps[origin] = 0;
      for (const node of queue) {
        for (const other of Object.values(this.#exits[node])) {
          if (steps[other] >= 0) continue;
          steps[other] = steps[node] + 1;
          queue.push(other);
        }
      }
      return steps;
    }
  }

  const known = { pills: [], power_pills: [] };

  /**
   * The line's fields, with those that it leaves out as they last were.
   * @param {string} line
   */
  function read(line) {
    const news = JSON.parse(line);
    Object.assign(known, news, news.maze && { maze: new Maze(news.maze) });
    return { ...known, pills: [...known.pills], power_pills: [...known.power_pills] };
  }

  Object.assign(globalThis, { kit: { DIRECTIONS, settings: {}, read } });
}
