/** Turns the log of Samuel's compiled search, which runs store, into the stepper's trace. */

import { gettext } from "../../common/i18n.js";
import { pathOf, walk } from "../../play/boards/checkers/squares.js";

/** @import { Step, Trace, TraceNode } from "../../stepper/types.js" */

/**
 * @typedef {object} Log
 * @property {string} cells
 * @property {[kind: string, ply: number, move: string, value: number][]} events
 * @property {number} positions
 * @property {number} without_cut_offs
 */

/** @typedef {{node: number, alpha: number, beta: number, value?: number, best?: number, skipped: number[]}} Visit */

/** @param {Visit} visit */
const windowOf = ({ alpha, beta }) => ({
  alpha: Number.isFinite(alpha) ? alpha : null,
  beta: Number.isFinite(beta) ? beta : null,
});

/**
 * The step at which a position that was searched gets its value.
 * @param {Visit} visit
 * @param {Visit} [parent]
 * @returns {Step}
 */
function leaving(visit, parent) {
  const { node, value = 0, best, skipped } = visit;
  const isLow = parent && value <= parent.alpha;
  const bound = isLow ? "at most" : parent && value >= parent.beta ? "at least" : undefined;
  if (!skipped.length) return { kind: "value", node, value, best, bound };
  return { kind: "cut", node, value, best, bound, skipped, ...windowOf(visit) };
}

/**
 * @param {Log} log
 * @returns {Trace}
 */
export function traceOf({ cells, events }) {
  const view = { cells, last: null, turn: 0, plies: 0, ending: null };
  /** @type {TraceNode[]} */
  const nodes = [{ parent: null, kind: "max", move: "", view }];
  /** @type {Step[]} */
  const steps = [{ kind: "start", node: 0 }];
  /** @type {Visit[]} */
  const path = [{ node: 0, alpha: -Infinity, beta: Infinity, skipped: [] }];

  for (const [kind, ply, move, value] of events) {
    const [visit, child] = path.slice(ply);
    if (kind === "back_up") {
      if (nodes[child.node].kind !== "guess") steps.push(leaving(child, visit));
      if (value !== visit.value) Object.assign(visit, { value, best: child.node });
      if (ply % 2) visit.beta = Math.min(visit.beta, value);
      else visit.alpha = Math.max(visit.alpha, value);
      const step = steps[steps.length - 1];
      Object.assign(step, { so_far: value }, step.kind !== "cut" && windowOf(visit));
      continue;
    }
    const [node, turn] = [nodes.length, 1 - (ply % 2)];
    const after = { ...view, cells: walk(nodes[visit.node].view.cells, pathOf(move)), last: move, turn };
    nodes.push({ parent: visit.node, kind: kind === "score" ? "guess" : turn ? "min" : "max", move, view: after });
    if (kind === "cut_off") visit.skipped.push(node);
    else path[ply + 1] = { node, alpha: visit.alpha, beta: visit.beta, skipped: [] };
    if (kind === "score") steps.push({ kind: "leaf", node, value });
  }
  steps.push(leaving(path[0]));
  const game = { board: "play/boards/checkers", side: gettext("Red") };
  return { version: 1, algorithm: "alpha-beta", scale: "number", ...game, nodes, steps };
}
