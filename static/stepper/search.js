/** A trace as a tree, and what is known of each node at any step. */

/** @import { Step, Trace } from "./types.js" */

/**
 * @typedef {object} Known
 * @property {number} [value]
 * @property {Step["bound"]} [bound]
 * @property {boolean} [isOpen] whether the value is only the best so far
 * @property {number} [best]
 * @property {boolean} [isSkipped]
 * @property {number} [visits]
 * @property {number} [total]
 */

export class Search {
  /** @param {Trace} trace */
  constructor(trace) {
    this.trace = trace;
    this.nodes = trace.nodes;
    this.steps = trace.steps;
    /** @type {number[][]} */
    this.children = trace.nodes.map(() => []);
    /** @type {number[]} */
    this.rows = [];
    trace.nodes.forEach(({ parent }, node) => {
      this.rows.push(parent === null ? 0 : this.rows[parent] + 1);
      if (parent !== null) this.children[parent].push(node);
    });
    this.isUct = trace.algorithm === "uct";
  }

  /**
   * From the root down to this node.
   * @param {number} node
   * @returns {number[]}
   */
  pathTo(node) {
    const { parent } = this.nodes[node];
    return parent === null ? [node] : [...this.pathTo(parent), node];
  }

  /**
   * By node. One that the search has not reached has no entry.
   * @param {number} at a step
   */
  knownAt(at) {
    /** @type {Map<number, Known>} */
    const known = new Map();
    /** @type {(node: number, facts: Known) => void} */
    const learn = (node, facts) => void known.set(node, { ...known.get(node), ...facts });
    /** @param {number} node */
    const skip = (node) => {
      learn(node, { isSkipped: true });
      this.children[node].forEach(skip);
    };
    this.nodes.forEach(({ is_shown: isShown, value }, node) => isShown && learn(node, { value }));
    for (const step of this.steps.slice(0, at + 1)) {
      const { node, value, bound, best, so_far: soFar } = step;
      for (const each of this.pathTo(node)) learn(each, {});
      learn(node, this.isUct ? { best } : { value, bound, best, isOpen: false });
      for (const [each, visits, total] of step.counts ?? []) learn(each, { visits, total });
      step.skipped?.forEach(skip);
      const { parent } = this.nodes[node];
      if (soFar === undefined || parent === null) continue;
      const side = this.nodes[parent].kind === "max" ? "at least" : "at most";
      learn(parent, { value: soFar, bound: side, isOpen: true });
    }
    return known;
  }

  /**
   * From the root, as far as the choices are known.
   * @param {Map<number, Known>} known
   */
  bestLine(known) {
    const line = [0];
    for (let next = known.get(0)?.best; next !== undefined; next = known.get(next)?.best) line.push(next);
    return line;
  }

  /**
   * The value that the step after this one gives, if the class can work it out.
   * @param {number} at
   * @returns {{node: number, answer: number} | null}
   */
  questionAt(at) {
    const next = this.steps[at + 1];
    if (next?.kind === "value" && !next.bound) return { node: next.node, answer: next.value ?? 0 };
    const counted = next?.kind === "back up" && this.trace.scale !== "score" && next.counts?.at(-2);
    return counted ? { node: counted[0], answer: counted[2] } : null;
  }

  /**
   * The step that settles a node, or in UCT the next one that passes it. -1 if there is none.
   * @param {number} node
   * @param {number} at
   */
  stepOf(node, at) {
    /** @type {(step: Step) => unknown} */
    const concerns = this.isUct
      ? ({ counts }) => counts?.some(([each]) => each === node)
      : (step) => (step.node === node && step.kind !== "start") || step.skipped?.includes(node);
    const later = this.steps.findIndex((step, number) => number > at && concerns(step));
    return later < 0 ? this.steps.findLastIndex(concerns) : later;
  }
}
