// Pac-Man's rules, one tick at a time. Where chance would decide, it guesses.
// It stands before the kit, which takes it over.

"use strict";
{
  /** @typedef {any} State */
  /** @typedef {any} Actor */
  /** @typedef {((state: State, number: number, ways: string[]) => string) | undefined} Guess */

  /** @type {Record<string, string>} */
  const BACK = { N: "S", E: "W", S: "N", W: "E", "-": "-" };
  /** @type {Record<string, number[]>} in the order that the arcade prefers */
  const OFFSETS = { N: [0, -1], W: [-1, 0], S: [0, 1], E: [1, 0] };
  const [BLINKY, PINKY, INKY, SUE] = [0, 1, 2, 3];
  const [TILE, CONTACT, STEP] = [4, 2, 80];
  const MODE_ENDS = [175, 675, 850, 1350, 1475, 1975, 2100];
  // By level, and the last one for all later ones. Speeds are hers, a ghost's, edible, in a tunnel.
  const SPEEDS = [[80, 75, 50, 40], ...Array(3).fill([90, 85, 55, 45]), [100, 95, 60, 50]];
  const EDIBLE_SECONDS = [6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0];
  const BLINKY_HURRIES = [20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, 100, 100, 100, 100, 120];

  /** @type {(table: any[], state: State) => any} */
  const atLevel = (table, state) => table[Math.min(state.level, table.length - 1)];
  /** @type {(ticks: number, state: State) => number} */
  const decayed = (ticks, state) => Math.floor(ticks * Math.fround(0.9) ** (state.level % 6));
  /** @type {(ways: string[], cost: (way: string) => number) => string} */
  const cheapest = (ways, cost) => ways.reduce((best, way) => (cost(way) < cost(best) ? way : best));

  /**
   * @param {Actor} actor
   * @param {number} speed
   */
  function stepsAt(actor, speed) {
    const progress = actor.progress + speed;
    actor.progress = progress % STEP;
    return Math.floor(progress / STEP);
  }

  class Model {
    #maze;
    #distances;
    #tunnels;
    #isArcade;
    #team;
    #hasModes;
    #size;
    /** @type {Record<string, number>[]} */
    #exits;
    /** @type {Record<string, string[]>[]} */
    #onward;

    /**
     * @param {{nodes: number[][], start: number, door: number, tunnels: number[], retreats: number[]}} maze
     * @param {(node: number) => Int16Array} distances the steps from there to each node
     * @param {{rules?: string, ghosts?: string}} settings
     */
    constructor(maze, distances, { rules = "arcade", ghosts = "ms" }) {
      this.#maze = maze;
      this.#distances = distances;
      this.#tunnels = new Set(maze.tunnels);
      this.#isArcade = rules === "arcade";
      this.#team = ghosts;
      this.#hasModes = ["classic", "ms"].includes(ghosts);
      this.#size = [0, 1].map((axis) => Math.max(...maze.nodes.map((node) => node[axis])));
      this.#exits = maze.nodes.map(([, , ...others]) =>
        Object.fromEntries(others.flatMap((to, way) => (to < 0 ? [] : [["NESW"[way], to]]))),
      );
      this.#onward = this.#exits.map((exits) => {
        const ways = Object.keys(exits);
        const pairs = Object.entries(BACK).map(([to, back]) => [to, ways.filter((way) => way !== back)]);
        return Object.fromEntries(pairs);
      });
    }

    /**
     * Round corners, up to a junction, a death or the maze's end. `before` stays as it is.
     * @param {State} before
     * @param {string} move
     * @param {number} ticks
     * @param {Guess} guess
     */
    follow(before, move, ticks, guess) {
      if (before.cleared || before.over) return before;
      const pacman = { ...before.pacman };
      const ghosts = before.ghosts.map((/** @type {Actor} */ ghost) => ({ ...ghost }));
      const state = { ...before, pacman, ghosts, died: false };
      for (let tick = 0; tick < ticks; tick++) {
        const origin = pacman.node;
        this.#tick(state, move, guess);
        if (state.died || state.cleared || state.over) break;
        if (pacman.node === origin) continue;
        const ways = this.#onward[pacman.node][pacman.heading];
        if (ways.length > 1) break;
        move = ways[0];
      }
      if (state.died && !state.cleared && !state.over) this.#restart(state);
      state.actions = Object.keys(this.#exits[pacman.node]);
      return state;
    }

    /** @type {(state: State, move: string, guess: Guess) => void} */
    #tick(state, move, guess) {
      if (state.freeze) state.freeze -= 1;
      else {
        if (this.#isArcade) this.#moveInArcade(state, move, guess);
        else this.#moveInTurn(state, move, guess);
        this.#meetGhosts(state);
        state.edible_ticks &&= state.edible_ticks - 1;
        for (const ghost of state.ghosts) {
          ghost.lair &&= ghost.lair - 1;
          ghost.edible &&= state.edible_ticks;
        }
      }
      this.#advanceClocks(state);
    }

    /** @param {State} state */
    #advanceClocks(state) {
      if (state.score >= 10_000 && !state.had_extra_life && !state.over) {
        state.lives += 1;
        state.had_extra_life = true;
      }
      state.tick += 1;
      state.level_tick += 1;
      if (state.tick >= (this.#isArcade ? 180_000 : 24_000)) {
        state.over = true;
        state.score += this.#isArcade ? 0 : 800 * state.lives;
      }
      const isLate = state.level_tick >= 4000 && !this.#isArcade;
      if ((isLate || !(state.pills.length + state.power_pills.length)) && !state.over) {
        state.cleared = true;
        state.level += 1;
      }
    }

    /** @type {(state: State, move: string, guess: Guess) => void} */
    #moveInArcade(state, move, guess) {
      const { pacman, ghosts, fruit } = state;
      let atePower = false;
      for (let steps = stepsAt(pacman, atLevel(SPEEDS, state)[0]); steps; steps--) {
        atePower = this.#stepPacman(state, move) || atePower;
      }
      const turns = this.#advanceMode(state) || atePower;
      for (let number = 0; number < ghosts.length; number++) {
        const ghost = ghosts[number];
        if (turns && ghost.heading !== "-" && !ghost.eyes) ghost.turning = true;
        let steps = stepsAt(ghost, this.#ghostSpeed(state, number));
        for (; steps && !ghost.lair; steps--) this.#stepGhost(state, number, guess);
      }
      if (fruit && this.#distances(pacman.node)[fruit.node] <= CONTACT) {
        state.score += fruit.points;
        state.fruit = null;
      }
    }

    /** @type {(state: State, number: number) => number} */
    #ghostSpeed(state, number) {
      const ghost = state.ghosts[number];
      const speeds = atLevel(SPEEDS, state);
      if (ghost.eyes) return 160;
      if (state.level < 3 && this.#tunnels.has(ghost.node)) return speeds[3];
      if (ghost.edible) return speeds[2];
      if (number !== BLINKY) return speeds[1];
      const left = state.pills.length + state.power_pills.length;
      const few = atLevel(BLINKY_HURRIES, state);
      return speeds[1] + (left <= few / 2 ? 10 : left <= few ? 5 : 0);
    }

    /** @type {(state: State, number: number, guess: Guess) => void} */
    #stepGhost(state, number, guess) {
      const ghost = state.ghosts[number];
      const { door } = this.#maze;
      if (ghost.eyes && ghost.node === door) this.#sendToLair(ghost, 30);
      else if (ghost.eyes) this.#walk(ghost, this.#toward(ghost, this.#onward[ghost.node]["-"], door));
      else this.#walk(ghost, ghost.turning ? BACK[ghost.heading] : this.#way(state, number, guess));
      ghost.turning = false;
    }

    /**
     * Under the competition's rules, ghosts choose before they see her move.
     * @type {(state: State, move: string, guess: Guess) => void}
     */
    #moveInTurn(state, move, guess) {
      /** @type {Actor[]} */
      const ghosts = state.ghosts;
      const rests = state.edible_ticks % 2 === 0;
      const orders = ghosts.map((ghost, number) =>
        ghost.lair || (ghost.edible && rests) ? "-" : this.#way(state, number, guess),
      );
      const atePower = this.#stepPacman(state, move);
      this.#advanceMode(state);
      ghosts.forEach((ghost, number) => {
        const way = atePower ? BACK[ghost.heading] : orders[number];
        if (way !== "-") this.#walk(ghost, way);
      });
    }

    /**
     * Gives whether she eats a power pill. States share their lists of pills.
     * @type {(state: State, move: string) => boolean}
     */
    #stepPacman(state, move) {
      const { pacman } = state;
      const exits = this.#exits[pacman.node];
      const way = move in exits ? move : pacman.heading;
      if (!(way in exits)) {
        pacman.progress = STEP - 1;
        return false;
      }
      this.#walk(pacman, way);
      const isElsewhere = (/** @type {number} */ node) => node !== pacman.node;
      if (state.pills.includes(pacman.node)) {
        state.pills = state.pills.filter(isElsewhere);
        state.score += 10;
      }
      if (!state.power_pills.includes(pacman.node)) return false;
      state.power_pills = state.power_pills.filter(isElsewhere);
      state.score += 50;
      state.ghost_points = 200;
      state.edible_ticks = this.#isArcade ? 25 * atLevel(EDIBLE_SECONDS, state) : decayed(200, state);
      for (const ghost of state.ghosts) ghost.edible = ghost.lair || ghost.eyes ? 0 : state.edible_ticks;
      return true;
    }

    /** @param {State} state */
    #meetGhosts(state) {
      const distances = this.#distances(state.pacman.node);
      for (const ghost of state.ghosts) {
        if (distances[ghost.node] > CONTACT || ghost.lair || ghost.eyes) continue;
        if (!ghost.edible) {
          state.lives -= 1;
          state.died = true;
          state.over = state.lives === 0;
          return;
        }
        state.score += state.ghost_points;
        state.ghost_points *= 2;
        if (this.#isArcade) [ghost.edible, ghost.eyes, state.freeze] = [0, true, 10];
        else this.#sendToLair(ghost, decayed(40, state));
      }
    }

    /** @param {State} state */
    #restart(state) {
      (this.#isArcade ? [2, 50, 125, 200] : [40, 60, 80, 100]).forEach((ticks, number) =>
        this.#sendToLair(state.ghosts[number], Math.max(1, decayed(ticks, state) - 1)),
      );
      const node = this.#maze.start;
      const ways = this.#onward[node]["-"];
      const heading = ways.includes("E") ? "W" : BACK[ways[0]];
      Object.assign(state.pacman, { node, heading, progress: STEP - 1 });
      Object.assign(state, { edible_ticks: 0, mode_tick: 0, freeze: 0, fruit: null });
    }

    /** @type {(ghost: Actor, ticks: number) => void} */
    #sendToLair(ghost, lair) {
      Object.assign(ghost, { node: this.#maze.door, heading: "-", progress: STEP - 1, lair });
      Object.assign(ghost, { edible: 0, eyes: false, turning: false });
    }

    /** @type {(actor: Actor, way: string) => void} */
    #walk(actor, way) {
      actor.node = this.#exits[actor.node][way];
      actor.heading = way;
    }

    /**
     * Gives whether the ghosts switch between scattering and chasing.
     * @param {State} state
     */
    #advanceMode(state) {
      return !state.edible_ticks && this.#hasModes && MODE_ENDS.includes(++state.mode_tick);
    }

    // The ghosts' choices

    /** @type {(state: State, number: number, guess: Guess) => string} */
    #way(state, number, guess) {
      const ghost = state.ghosts[number];
      const ways = this.#onward[ghost.node][ghost.heading];
      const certain = ways.length === 1 ? ways[0] : this.#certainWay(state, number, ways);
      if (certain) return certain;
      if (!guess) return this.#toward(ghost, ways, state.pacman.node, ghost.edible > 0);
      const way = guess(state, number, [...ways]);
      if (ways.includes(way)) return way;
      throw new RangeError(`a guess is one of ${ways.join(", ")}, not ${JSON.stringify(way)}`);
    }

    /**
     * Null if chance has a say.
     * @type {(state: State, number: number, ways: string[]) => string | null}
     */
    #certainWay(state, number, ways) {
      const [ghost, team, here] = [state.ghosts[number], this.#team, state.pacman.node];
      const { nodes } = this.#maze;
      if (this.#hasModes) return this.#arcadeWay(state, number, ways);
      if (team === "aggressive" || (team === "legacy" && number === BLINKY)) {
        return this.#toward(ghost, ways, here);
      }
      if (team === "legacy" && number !== SUE) {
        const [power, [x, y]] = [number === INKY ? 1 : 2, nodes[here]];
        return cheapest(ways, (way) => {
          const [a, b] = nodes[this.#exits[ghost.node][way]];
          return Math.abs(a - x) ** power + Math.abs(b - y) ** power;
        });
      }
      return team === "starter" || team === "legacy2" ? this.#waryWay(state, number, ways) : null;
    }

    /**
     * These ghosts flee when she is near a power pill.
     * @type {(state: State, number: number, ways: string[]) => string | null}
     */
    #waryWay(state, number, ways) {
      const [ghost, team, here] = [state.ghosts[number], this.#team, state.pacman.node];
      const distances = this.#distances(here);
      if (team === "legacy2" && distances[ghost.node] >= 10 && this.#areCrowded(state.ghosts)) {
        return this.#toward(ghost, ways, this.#maze.retreats[number]);
      }
      const isNear = (/** @type {number} */ pill) => distances[pill] < 15;
      const flees = ghost.edible > 0 || state.power_pills.some(isNear);
      return flees || team !== "starter" ? this.#toward(ghost, ways, here, flees) : null;
    }

    /** @param {Actor[]} ghosts */
    #areCrowded(ghosts) {
      const outside = ghosts.filter((ghost) => !ghost.lair).map((ghost) => ghost.node);
      let twice = 0;
      for (const one of outside) for (const other of outside) twice += this.#distances(one)[other];
      return twice / 2 - outside.length * (ghosts.length - outside.length) < 180;
    }

    /** @type {(ghost: Actor, ways: string[], target: number, flees?: boolean) => string} */
    #toward(ghost, ways, target, flees = false) {
      const [distances, exits] = [this.#distances(target), this.#exits[ghost.node]];
      return cheapest(ways, (way) => (flees ? -1 : 1) * distances[exits[way]]);
    }

    /**
     * These ghosts steer by the straight line to a target.
     * @type {(state: State, number: number, ways: string[]) => string | null}
     */
    #arcadeWay(state, number, ways) {
      const { nodes } = this.#maze;
      const ghost = state.ghosts[number];
      const scatters = MODE_ENDS.filter((end) => state.mode_tick >= end).length % 2 === 0;
      if (ghost.edible || (scatters && this.#team === "ms" && number <= PINKY)) return null;
      const [x, y] = nodes[ghost.node];
      let [a, b] = this.#ahead(state, [0, 4, 2, 0][number]);
      if (scatters || (number === SUE && (a - x) ** 2 + (b - y) ** 2 < (8 * TILE) ** 2)) {
        a = number === BLINKY || number === INKY ? this.#size[0] : 0;
        b = number >= INKY ? this.#size[1] + TILE : -TILE;
      } else if (number === INKY) {
        const blinky = nodes[state.ghosts[BLINKY].node];
        [a, b] = [2 * a - blinky[0], 2 * b - blinky[1]];
      }
      return cheapest(
        Object.keys(OFFSETS).filter((way) => ways.includes(way)),
        (way) => (x + TILE * OFFSETS[way][0] - a) ** 2 + (y + TILE * OFFSETS[way][1] - b) ** 2,
      );
    }

    /**
     * When she faces up, "ahead" is as far to the left too, as in the arcade.
     * @type {(state: State, tiles: number) => number[]}
     */
    #ahead({ pacman }, tiles) {
      const [x, y] = this.#maze.nodes[pacman.node];
      const [right, down] = pacman.heading === "N" ? [-1, -1] : OFFSETS[pacman.heading];
      return [x + TILE * tiles * right, y + TILE * tiles * down];
    }
  }

  Object.assign(globalThis, { kit: { Model } });
}
