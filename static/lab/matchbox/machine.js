/** The matchbox machine. agents/tabular/matchbox.py explains it, and a test holds the two together. */

/** @import { Graph, Memory, Result } from "./types.js" */

export const [PERSON, MACHINE] = [0, 1];

/** @returns {Memory} */
export const newMemory = () => ({ version: 1, boxes: {}, games: 0, results: "" });

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

export class Machine {
  memory = newMemory();

  /** @param {Graph} graph */
  constructor({ positions, rule }) {
    this.rule = rule;
    this.positions = positions.map(([cells, actor, winner, line, moves]) => {
      const followers = [...new Set(moves.map(([, to]) => to))];
      return { cells, actor, winner, line, moves, followers, ply: 0 };
    });
    for (const { followers, ply } of this.positions) {
      for (const next of followers) this.positions[next].ply ||= ply + 1;
    }
    /** The positions that have a box. */
    this.boxes = [...this.positions.keys()].filter((at) => this.positions[at].actor === MACHINE);
  }

  /** @param {number} position */
  turnOf(position) {
    return Math.floor(this.positions[position].ply / 2);
  }

  /** @param {number} position */
  beads(position) {
    const { cells, followers } = this.positions[position];
    return [...(this.memory.boxes[cells] ?? followers.map(() => this.rule.new_beads[this.turnOf(position)]))];
  }

  /**
   * @param {number} position
   * @param {() => number} random
   * @returns {number} the kind of bead, or -1 if the box is empty
   */
  draw(position, random) {
    const beads = this.beads(position);
    let left = random() * sum(beads);
    return beads.findIndex((count) => (left -= count) < 0);
  }

  /**
   * @param {number[]} game
   * @returns {Result}
   */
  result(game) {
    const { actor, winner } = this.positions[game[game.length - 1]];
    if (actor === MACHINE || winner === PERSON) return "loss";
    return winner === MACHINE ? "win" : "draw";
  }

  /** @param {number[]} game its positions */
  learn(game) {
    const [{ rule, memory }, result] = [this, this.result(game)];
    const plies = [...game.keys()].slice(0, -1).filter((ply) => ply % 2 === MACHINE);
    for (const ply of rule.last_move_only ? plies.slice(-1) : plies) {
      const [{ cells, followers }, beads] = [this.positions[game[ply]], this.beads(game[ply])];
      const kind = followers.indexOf(game[ply + 1]);
      beads[kind] = Math.min(Math.max(beads[kind] + rule[result], 0), rule.most_beads);
      memory.boxes[cells] = beads;
      if (rule.refills && !sum(beads)) delete memory.boxes[cells];
    }
    memory.games += 1;
    memory.results = (memory.results + result[0]).slice(-rule.kept_results);
  }

  /** Whether some game that its beads allow ends in a loss. */
  canLose() {
    const reached = new Set([0]);
    for (const at of reached) {
      const { actor, winner, followers } = this.positions[at];
      const beads = actor === MACHINE ? this.beads(at) : null;
      if (winner === PERSON || (beads && !sum(beads))) return true;
      followers.forEach((next, kind) => beads?.[kind] === 0 || reached.add(next));
    }
    return false;
  }

  /**
   * Learn from a game against a partner who wins at once if they can, and otherwise moves at
   * random. The partner also avoids losing at once, unless only losses teach the machine: it
   * would then never meet some of its mistakes.
   * @param {() => number} random
   */
  practise(random) {
    const game = [0];
    /** @type {(seat: number) => (at: number) => boolean} */
    const wonBy = (seat) => (at) => this.positions[at].winner === seat;
    for (let at = 0; this.positions[at].actor !== null; game.push(at)) {
      const { actor, followers } = this.positions[at];
      if (actor === MACHINE) {
        const kind = this.draw(at, random);
        if (kind < 0) break;
        at = followers[kind];
      } else {
        const safe = followers.filter((next) => !this.rule.win || !this.positions[next].followers.some(wonBy(MACHINE)));
        const [best] = [followers.filter(wonBy(PERSON)), safe, followers].filter((each) => each.length);
        at = best[Math.floor(random() * best.length)];
      }
    }
    this.learn(game);
    return game;
  }
}
