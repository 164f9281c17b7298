/** A roll being played one checker at a time, as a walk through the server's step graph. */

import { OFF, bearsOffFreely, moved } from "./position.js";

/** @import { BoardOptions, Edge, Sides } from "./types.js" */

/** @typedef {Edge[]} Route */

export class Turn {
  /** @type {Route[]} What each gesture did, so that one undo takes back one gesture. */
  #made = [];
  #graph;
  #start;

  /**
   * @param {Edge[][]} graph
   * @param {Sides} sides
   * @param {number} seat
   * @param {number[]} dice
   */
  constructor(graph, sides, seat, dice) {
    this.#graph = graph;
    this.#start = sides;
    this.seat = seat;
    /** In the order in which taps try them. */
    this.dice = [Math.max(...dice), Math.min(...dice)];
  }

  get path() {
    return this.#made.flat();
  }

  get sides() {
    return moved(this.#start, this.seat, this.path);
  }

  get started() {
    return this.#made.length > 0;
  }

  get complete() {
    return this.#edges.length === 0;
  }

  /** The places that a checker may leave, from the rearmost. */
  get origins() {
    return [...new Set(this.#edges.map(([origin]) => origin))].sort((a, b) => b - a);
  }

  /** @param {Route} route */
  make(route) {
    this.#made.push(route);
  }

  undo() {
    this.#made.pop();
  }

  restart() {
    this.#made = [];
  }

  swap() {
    this.dice.reverse();
  }

  /**
   * One checker's step with the first of these dice that it can use.
   * @param {number} origin
   * @param {number[]} [dice]
   */
  stepFrom(origin, dice = this.dice) {
    const edges = this.#edges.filter((edge) => edge[0] === origin);
    return dice.flatMap((die) => edges.filter((edge) => edge[2] === die)).at(0);
  }

  /**
   * Where one checker can go, with any number of dice.
   * @param {number} origin
   */
  targets(origin) {
    return [...new Set(this.#routesFrom(origin, this.#edges).map(end))];
  }

  /**
   * The shortest ways between two places. There are several only if they hit different blots.
   * @param {number} origin
   * @param {number} target
   */
  routes(origin, target) {
    const all = this.#routesFrom(origin, this.#edges).filter((route) => end(route) === target);
    const fewest = Math.min(...all.map((route) => route.length));
    const shortest = all.filter((route) => route.length === fewest);
    const results = shortest.map((route) => String(moved(this.sides, this.seat, route)));
    return shortest.filter((_, index) => results.indexOf(results[index]) === index);
  }

  /**
   * What a tap on a destination means: two checkers that make the point, or the one that can come.
   * @param {number} target
   * @returns {Route | undefined}
   */
  routeOnto(target) {
    const arrives = (/** @type {Edge} */ edge) => edge[1] === target;
    const direct = this.#edges.filter(arrives);
    for (const first of direct) {
      const second = this.#graph[first[3]].find(arrives);
      if (second) return [first, second];
    }
    return new Set(direct.map(([origin]) => origin)).size === 1 ? [direct[0]] : undefined;
  }

  /**
   * Every way to finish the turn, in every order.
   * @param {Edge[]} [edges]
   * @returns {Generator<Route>}
   */
  *endings(edges = this.#edges) {
    if (!edges.length) yield [];
    for (const edge of edges) {
      for (const rest of this.endings(this.#graph[edge[3]])) yield [edge, ...rest];
    }
  }

  get #edges() {
    return this.#graph[this.path.at(-1)?.[3] ?? this.#graph.length - 1];
  }

  /**
   * @param {number} origin
   * @param {Edge[]} edges
   * @returns {Route[]}
   */
  #routesFrom(origin, edges) {
    return edges
      .filter((edge) => edge[0] === origin)
      .flatMap((edge) =>
        [[], ...this.#routesFrom(edge[1], this.#graph[edge[3]])].map((rest) => [edge, ...rest]),
      );
  }
}

/** @param {Route} route */
function end(route) {
  return route[route.length - 1][1];
}

/** @param {Route} play a whole turn */
export function moveAction(play) {
  return ["move", ...play.map(([origin, target]) => `${origin}/${target}`)].join(" ");
}

/** @param {Turn} turn */
function forcedPlay(turn) {
  const { sides, seat } = turn;
  const [first] = turn.endings();
  const result = String(moved(sides, seat, first));
  for (const other of turn.endings()) {
    if (String(moved(sides, seat, other)) !== result) return null;
  }
  return first;
}

/**
 * Takes off the most checkers, then leaves the fewest gaps, then clears from the rear.
 * @param {Turn} turn
 */
function greedyBearOff(turn) {
  const { sides, seat } = turn;
  /** @param {Route} route */
  function merit(route) {
    const side = moved(sides, seat, route)[seat];
    const rearWeight = side.reduce((sum, count, place) => sum + count * place * place, 0);
    return side[OFF] * 1e6 + side.slice(1).filter(Boolean).length * 1e3 - rearWeight;
  }
  return [...turn.endings()].reduce((best, route) => (merit(route) > merit(best) ? route : best));
}

/**
 * The whole play to make unasked, if there is one. A roll that cannot be played always passes.
 * @param {Turn} turn
 * @param {BoardOptions} options
 * @returns {Route | null}
 */
export function automaticPlay(turn, { autoForced, autoBearOff }) {
  if (turn.started) return null;
  if (turn.complete) return [];
  if (autoBearOff && bearsOffFreely(turn.sides, turn.seat)) return greedyBearOff(turn);
  return autoForced ? forcedPlay(turn) : null;
}
