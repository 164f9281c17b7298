/** Turns a search's log into a tree, and into steps with a sentence each. */

import { pathOf, walk } from "../../play/boards/checkers/squares.js";
import { signed } from "../../common/figures.js";
import { gettext } from "../../common/i18n.js";

/**
 * @typedef {object} Search
 * @property {string} cells
 * @property {[kind: string, ply: number, move: string, value: number][]} events
 * @property {number} positions
 * @property {number} without_cut_offs
 */

/**
 * @typedef {object} Node
 * @property {string} cells
 * @property {string | null} move
 * @property {number} ply
 * @property {Node | null} parent
 * @property {Node[]} children
 * @property {number} since the step at which it appears
 * @property {boolean} isCut
 * @property {{step: number, value: number}[]} values
 */

/** @typedef {{node: Node, text: string, isCut?: boolean}} Step */

/** @param {number} ply */
const sideAt = (ply) => (ply % 2 ? gettext("White") : gettext("Red"));

/**
 * What the other side can already get by a move further up, instead of coming here.
 * @param {Node} node
 */
function boundOf(node) {
  const offers = [];
  for (let above = node.parent; above; above = above.parent?.parent ?? null) {
    offers.push(...above.values.slice(-1).map(({ value }) => value));
  }
  return node.ply % 2 ? Math.max(...offers) : Math.min(...offers);
}

/**
 * α and β: the best that each side has found so far on the way to this node.
 * @param {Node} node
 * @param {number} step
 */
export function windowText(node, step) {
  let [alpha, beta] = [-Infinity, Infinity];
  for (let at = /** @type {Node | null} */ (node); at; at = at.parent) {
    const best = at.children.length ? at.values.findLast((each) => each.step <= step) : undefined;
    if (best && at.ply % 2) beta = Math.min(beta, best.value);
    else if (best) alpha = Math.max(alpha, best.value);
  }
  return gettext("On the way here, Red’s best is α = %(alpha)s, and White’s is β = %(beta)s.", {
    alpha: signed(alpha),
    beta: signed(beta),
  });
}

/** @param {Node} node whose remaining moves are skipped */
function cutText(node) {
  return gettext(
    "Cut-off! %(side)s can get %(value)s here, but %(other)s already has %(bound)s elsewhere and has no reason to allow this. The other moves need no look.",
    {
      side: sideAt(node.ply),
      other: sideAt(node.ply + 1),
      value: signed(node.values.at(-1)?.value ?? 0),
      bound: signed(boundOf(node)),
    },
  );
}

/** @param {Search} search */
export function tell({ cells, events, positions, without_cut_offs: whole }) {
  const blank = { since: 0, isCut: false };
  /** @type {Node} */
  const root = { ...blank, cells, move: null, ply: 0, parent: null, children: [], values: [] };
  const opening = gettext("Red is to move, and wants a high score. White wants a low one.");
  /** @type {Step[]} */
  const steps = [{ node: root, text: opening }];
  const trail = [root];
  let best = "";

  for (const [kind, ply, move, value] of events) {
    const parent = trail[ply];
    const facts = { side: sideAt(ply), move, value: signed(value) };
    if (kind === "back_up") {
      if (parent.values.at(-1)?.value === value) continue;
      if (!ply) best = move;
      parent.values.push({ step: steps.length, value });
      const text = gettext("%(side)s’s best move here so far is %(move)s, for %(value)s.", facts);
      steps.push({ node: parent, text });
      continue;
    }
    const isCut = kind === "cut_off";
    if (isCut && !parent.children.at(-1)?.isCut)
      steps.push({ node: parent, text: cutText(parent), isCut });
    const since = steps.length - Number(isCut);
    const values = kind === "score" ? [{ step: since, value }] : [];
    const after = walk(parent.cells, pathOf(move));
    const node = { cells: after, move, ply: ply + 1, parent, children: [], since, isCut, values };
    parent.children.push(node);
    trail[ply + 1] = node;
    if (kind === "enter") steps.push({ node, text: gettext("%(side)s tries %(move)s.", facts) });
    if (kind === "score") {
      const text = gettext("%(side)s tries %(move)s. The polynomial scores that %(value)s.", facts);
      steps.push({ node, text });
    }
  }
  const text = gettext(
    "Red plays %(best)s. The search looked at %(positions)s positions; without cut-offs it needs %(whole)s for the same score.",
    { best, positions, whole },
  );
  steps.push({ node: root, text });
  return { root, steps, best };
}
