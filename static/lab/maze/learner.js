/**
 * The maze, Q-learning and SARSA. grid_world.py and q_learning.py in agents/tabular/ explain them,
 * and a test holds both sides together.
 */

/** @import { Options, Update } from "./types.js" */

export const [FLOOR, WALL, START, PILL, GHOST] = ".#PoG";
export const LONGEST_WALK = 100;
/** Down and right, for up, right, down and left. */
const MOVES = [[-1, 0], [0, 1], [1, 0], [0, -1]];

export class GridWorld {
  /** @param {Pick<Options, "rows" | "step" | "pill" | "ghost">} options */
  constructor({ rows, step, pill, ghost }) {
    this.rows = rows;
    this.width = rows[0].length;
    this.squares = rows.join("");
    this.start = this.squares.indexOf(START);
    this.rewards = [...this.squares].map((kind) => step + (kind === PILL ? pill : kind === GHOST ? ghost : 0));
  }

  /** @param {number} square */
  moves(square) {
    const [row, column] = [Math.floor(square / this.width), square % this.width];
    if (![FLOOR, START].includes(this.squares[square])) return [];
    return [...MOVES.keys()].filter((move) => (this.rows[row + MOVES[move][0]]?.[column + MOVES[move][1]] ?? WALL) !== WALL);
  }

  /**
   * @param {number} square
   * @param {number} move
   */
  after(square, move) {
    return square + MOVES[move][0] * this.width + MOVES[move][1];
  }
}

export class QLearner {
  walks = 0;
  steps = 0;
  pills = 0;
  ghosts = 0;
  /** @type {Update | null} */
  last = null;
  /** @type {{move: number, explored: boolean} | null} */
  #planned = null;
  #length = 0;

  /**
   * @param {GridWorld} world
   * @param {() => number} random
   * @param {Pick<Options, "rate" | "exploration" | "discount"> & {sarsa: boolean}} settings
   */
  constructor(world, random, settings) {
    this.world = world;
    this.random = random;
    this.settings = settings;
    this.square = world.start;
    this.q = [...world.squares].map((_, square) => new Map(world.moves(square).map((move) => [move, 0])));
    /** For each square, the moves that have been made from it. */
    this.tried = this.q.map(() => new Set());
  }

  /** @param {number} square */
  value(square) {
    return this.q[square].size ? Math.max(...this.q[square].values()) : 0;
  }

  /** @param {number} square */
  bestMoves(square) {
    const best = this.value(square);
    return [...this.q[square].keys()].filter((move) => this.q[square].get(move) === best);
  }

  /** @param {number} square */
  #choose(square) {
    const explored = this.random() < this.settings.exploration;
    const moves = explored ? [...this.q[square].keys()] : this.bestMoves(square);
    return { move: moves[Math.floor(this.random() * moves.length)], explored };
  }

  get isWalkOver() {
    return !this.q[this.square].size || this.#length === LONGEST_WALK;
  }

  goToStart() {
    [this.square, this.#planned, this.#length, this.last] = [this.world.start, null, 0, null];
  }

  /** Make one move and learn from it. The start must have a move. */
  step() {
    if (this.isWalkOver) this.goToStart();
    const { square, world, settings } = this;
    const { move, explored } = this.#planned ?? this.#choose(square);
    const after = world.after(square, move);
    this.#planned = settings.sarsa && this.q[after].size ? this.#choose(after) : null;
    const toCome = this.#planned ? Number(this.q[after].get(this.#planned.move)) : this.value(after);
    const [reward, old] = [world.rewards[after], Number(this.q[square].get(move))];
    const value = old + settings.rate * (reward + settings.discount * toCome - old);
    this.q[square].set(move, value);

    this.tried[square].add(move);
    this.last = { square, move, after, explored, reward, toCome, old, value };
    this.square = after;
    this.#length += 1;
    this.steps += 1;
    this.walks += Number(this.isWalkOver);
    this.pills += Number(world.squares[after] === PILL);
    this.ghosts += Number(world.squares[after] === GHOST);
  }

  /** The squares along its best moves, to an end or until one comes up again. */
  route() {
    const squares = [this.world.start];
    for (let at = squares[0]; this.q[at].size && squares.indexOf(at) === squares.length - 1; squares.push(at)) {
      at = this.world.after(at, this.bestMoves(at)[0]);
    }
    return squares;
  }
}
