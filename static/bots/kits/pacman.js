// The kit for Pac-Man. A place is the number of a node, and pills lie four nodes apart.

"use strict";
{
  const DIRECTIONS = ["N", "E", "S", "W"];
  const NAMES = new Map(
    ["n north up", "e east right", "s south down", "w west left"].flatMap((names, way) =>
      names.split(" ").map((name) => [name, DIRECTIONS[way]]),
    ),
  );
  // "-" is the heading of a ghost in the lair. The language itself asks for the last two.
  const NO_DIRECTION = ["-", "", "null", "undefined", "toJSON", "then"];

  /** @param {unknown} written */
  function directionOf(written) {
    const direction = typeof written === "string" && NAMES.get(written.trim().toLowerCase());
    if (direction) return direction;
    const valid = '"N" (up), "E" (right), "S" (down) or "W" (left)';
    throw new RangeError(`a direction is ${valid}, not ${JSON.stringify(written)}`);
  }

  /**
   * Nodes by direction. In a look-up, "n", "north" and "up" all mean "N".
   * @param {Record<string, number>} open
   * @returns {Record<string, number>}
   */
  function withOtherNames(open) {
    /** @param {any} key */
    const named = (key) =>
      typeof key === "symbol" || key in open || NO_DIRECTION.includes(key) ? key : directionOf(key);
    // As the prototype, it is asked only for what is missing, and costs a search nothing.
    const missing = new Proxy(
      {},
      { get: (_none, key) => open[named(key)], has: (_none, key) => named(key) in open },
    );
    return Object.setPrototypeOf({ ...open }, missing);
  }

  const { Model } = /** @type {any} */ (globalThis).kit;
  const settings = {};

  class Maze {
    #picture;
    /** @type {any} */
    #model;
    #nodes;
    #exits;
    /** @type {Int16Array[]} */
    #distances = [];

    /** @param {{nodes: number[][], start: number, door: number}} picture */
    constructor(picture) {
      const { nodes, start, door } = (this.#picture = picture);
      this.start = start;
      this.door = door;
      this.#nodes = nodes;
      this.#exits = nodes.map(([, , ...others]) => {
        const open = others.flatMap((to, way) => (to < 0 ? [] : [[DIRECTIONS[way], to]]));
        return withOtherNames(Object.fromEntries(open));
      });
    }

    /**
     * Its x and y. The origin is at the top left.
     * @param {number} node
     */
    point(node) {
      return this.#nodes[this.#checked(node)].slice(0, 2);
    }

    /**
     * The neighbouring node in each open direction.
     * @param {number} node
     */
    exits(node) {
      return this.#exits[this.#checked(node)];
    }

    /**
     * Steps along the shortest way, tunnels included.
     * @param {number} origin
     * @param {number} target
     */
    distance(origin, target) {
      return this.#stepsFrom(this.#checked(origin))[this.#checked(target)];
    }

    get model() {
      return (this.#model ??= new Model(this.#picture, this.#stepsFrom, settings));
    }

    #stepsFrom = (/** @type {number} */ node) => (this.#distances[node] ??= this.#measure(node));

    /**
     * Undefined if there are no targets.
     * @param {number} origin
     * @param {Iterable<number>} targets
     */
    nearest(origin, targets) {
      const nodes = [...targets];
      const steps = nodes.map((target) => this.distance(origin, target));
      return nodes[steps.indexOf(Math.min(...steps))];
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

    /** @param {number} node */
    #checked(node) {
      if (this.#nodes[node] instanceof Array) return node;
      const valid = `a number from 0 to ${this.#nodes.length - 1}, as in pacman.node`;
      throw new RangeError(`a node is ${valid}, not ${JSON.stringify(node)}`);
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

  const known = { pills: [], power_pills: [], died: false, cleared: false, over: false };

  /**
   * The line's fields, with those that it leaves out as they last were.
   * @param {string} line
   */
  function read(line) {
    const news = JSON.parse(line);
    Object.assign(known, news, news.maze && { maze: new Maze(news.maze) });
    return { ...known, pills: [...known.pills], power_pills: [...known.power_pills] };
  }

  /**
   * Steps on round corners: to the next junction, or until she dies or the ticks are up.
   * @param {{maze: Maze}} state
   * @param {unknown} move
   * @param {Function} [guess] as for `step`
   */
  function follow(state, move, ticks = 100, guess) {
    const way = move === "-" ? move : directionOf(move);
    return state.maze.model.follow(state, way, ticks, guess);
  }

  /**
   * The state one tick later. It says whether she `died`, `cleared` the maze, or all is `over`.
   * Where chance would steer a ghost, `guess(state, number, ways)` does. Without it, the ghost
   * takes the shortest way to her, or flees if it is edible.
   * @param {{maze: Maze}} state
   * @param {unknown} move
   * @param {Function} [guess]
   */
  const step = (state, move, guess) => follow(state, move, 1, guess);

  Object.assign(globalThis, { kit: { DIRECTIONS, settings, read, step, follow } });
}
