/**
 * Plays the server's ticks evenly, a little behind their arrival. The player's own turns show at
 * once: the server will replay from the tick that was on screen, and so come to the same place.
 */

import { LETTERS } from "./maze.js";

/** @import { Maze } from "./maze.js" */
/** @import { Direction, PacmanFrame, Search, View } from "./types.js" */
/** @typedef {{number: number, tick: number, direction: Direction}} Turn */

const CUSHION_TICKS = 1.5;
const KEPT_TICKS = 60;
const LATE_TURN_TICKS = 2;
const ROUNDING = 1e-6;

/**
 * One tick of Pac-Man's movement, as the rules have it.
 * @param {Maze} maze
 * @param {View["pacman"]} pacman
 * @param {number} wish
 */
function stride(maze, { node, heading, lag, speed }, wish) {
  for (lag -= speed; lag < -ROUNDING; lag += 1) {
    if (maze.neighbour(node, wish) >= 0) heading = wish;
    if (maze.neighbour(node, heading) < 0) return { node, heading, lag: 0 };
    node = maze.neighbour(node, heading);
  }
  return { node, heading, lag };
}

export class TickBuffer {
  epoch = -1;

  #mazes;
  /** @type {Map<number, Search>} */
  #searches = new Map();
  /** @type {Map<number, View>} */
  #views = new Map();
  /** @type {Turn[]} Sent, but not yet part of the views. */
  #turns = [];
  #turnCount = 0;
  #turnedAt = 0;
  #oldest = 0;
  #newest = 0;
  #seq = 0;
  #tickMilliseconds = 40;
  /** @type {number | null} When tick 0 would have arrived; null while the game stands still. */
  #origin = null;

  /** @param {Maze[]} mazes */
  constructor(mazes) {
    this.#mazes = mazes;
  }

  /** @param {PacmanFrame} frame */
  take({ epoch, views, seq, steered, pace, paused, phase, status, search }) {
    if (epoch !== this.epoch) {
      this.#views.clear();
      this.#searches.clear();
      [this.epoch, this.#turns, this.#origin, this.#turnedAt] = [epoch, [], null, 0];
    }
    this.#newest = views[views.length - 1].tick;
    for (const view of views) this.#views.set(view.tick, view);
    if (search && this.#views.has(search.tick)) this.#searches.set(search.tick, search);
    for (const tick of this.#views.keys()) {
      if (tick <= this.#newest && tick >= this.#newest - KEPT_TICKS) continue;
      this.#views.delete(tick);
      this.#searches.delete(tick);
    }
    this.#oldest = Math.min(...this.#views.keys());
    this.#turns = this.#turns.filter(({ number }) => number > steered);
    this.#turnCount = Math.max(this.#turnCount, steered);
    this.#tickMilliseconds = 1000 * pace;
    // The answer to a turn comes between two ticks, and says nothing of their rhythm.
    const isBeat = this.#origin === null || seq !== this.#seq;
    this.#seq = seq;
    if (isBeat && phase === "playing" && !paused && status === "playing") this.#follow(seq);
  }

  /** The moment to draw, in ticks. */
  get now() {
    return Math.max(this.#oldest, Math.min(this.#clock(), this.#newest));
  }

  /**
   * The latest tree up to this tick. Not every tick's is sent.
   * @param {number} tick
   */
  searchAt(tick) {
    return [0, 1, 2, 3].map((age) => this.#searches.get(tick - age)).find(Boolean);
  }

  /** @param {number} tick */
  storedAt(tick) {
    return this.#views.get(tick);
  }

  /**
   * The view of this tick, or of the last one before it that arrived, with unconfirmed turns.
   * @param {number} tick
   * @returns {View}
   */
  viewAt(tick) {
    const view = this.#nearest(tick);
    const first = this.#turns[0];
    if (!first || first.tick >= view.tick) return view;
    let { pacman } = this.#nearest(first.tick);
    for (let past = first.tick; past < view.tick; past += 1) {
      const { direction } = this.#turns.findLast((turn) => turn.tick <= past) ?? first;
      const moved = stride(this.#mazes[view.maze], pacman, LETTERS.indexOf(direction));
      pacman = { ...this.#nearest(past + 1).pacman, ...moved };
    }
    return { ...view, pacman };
  }

  /**
   * @param {Direction} direction
   * @returns {Turn & {epoch: number}} what to tell the server
   */
  turn(direction) {
    // The clock runs on while a death is held back, so that a turn after the catch stays too late.
    const tick = Math.max(this.#turnedAt, Math.floor(this.#clock()));
    this.#turnedAt = this.#missedCorner(tick, direction) ?? tick;
    const turn = { number: (this.#turnCount += 1), tick: this.#turnedAt, direction };
    this.#turns.push(turn);
    return { ...turn, epoch: this.epoch };
  }

  /**
   * The tick at which she could still have made this turn, if that was only a moment ago.
   * @param {number} now
   * @param {Direction} direction
   */
  #missedCorner(now, direction) {
    const way = LETTERS.indexOf(direction);
    if (now > this.#newest) return undefined;
    for (let tick = now; tick >= Math.max(now - LATE_TURN_TICKS, this.#turnedAt); tick -= 1) {
      const { maze, pacman } = this.viewAt(tick);
      if (stride(this.#mazes[maze], pacman, way).heading === way)
        return Math.max(tick, this.#oldest);
    }
    return undefined;
  }

  #clock() {
    if (this.#origin === null) return this.#newest;
    return (performance.now() - this.#origin) / this.#tickMilliseconds - CUSHION_TICKS;
  }

  /**
   * Frames that come late move the clock faster than early ones, which keeps a cushion for jitter.
   * @param {number} seq
   */
  #follow(seq) {
    const sample = performance.now() - seq * this.#tickMilliseconds;
    const drift = sample - (this.#origin ?? sample);
    this.#origin = (this.#origin ?? sample) + drift * (drift > 0 ? 0.06 : 0.03);
  }

  /**
   * @param {number} tick
   * @returns {View}
   */
  #nearest(tick) {
    let found = Math.max(this.#oldest, Math.min(tick, this.#newest));
    while (!this.#views.has(found)) found -= 1;
    return /** @type {View} */ (this.#views.get(found));
  }
}
