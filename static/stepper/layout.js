/** Which nodes are on show, and where. A tree that does not fit is folded around one path. */

/** @import { Search } from "./search.js" */

/**
 * @typedef {object} Place
 * @property {number} row
 * @property {number} x from 0 to 1
 * @property {number | null} parent
 * @property {number} node for a fold, the nearest of those that it hides
 * @property {number} [hidden] how many nodes a fold stands for
 */

/** @typedef {{places: Place[], rows: number, columns: number}} Layout */

// A fold is narrower than a node.
const FOLD = 0.45;

/**
 * Leaves are spread evenly, and every other node is above the middle of its children.
 * @param {Search} search
 * @returns {Layout}
 */
export function wholeTree({ nodes, children, rows }) {
  /** @type {Place[]} */
  const places = [];
  const columns = children.filter((each) => !each.length).length;
  let leaves = 0;
  /** @type {(node: number) => number} */
  function place(node) {
    const below = children[node].map(place);
    const x = below.length ? (below[0] + below[below.length - 1]) / 2 : (leaves++ + 0.5) / columns;
    places.push({ node, x, row: rows[node], parent: nodes[node].parent });
    return x;
  }
  place(0);
  return { places, rows: Math.max(...rows) + 1, columns };
}

/**
 * Each row has a node of the path among its nearest siblings. A long path loses its top.
 * @param {Search} search
 * @param {number[]} path
 * @param {(node: number) => boolean} exists
 * @param {{rows: number, columns: number}} room
 * @returns {Layout}
 */
export function foldedTree({ nodes, children }, path, exists, { rows, columns }) {
  const [top, ...rest] = path.slice(-rows);
  /** @type {Place[]} */
  const places = [{ node: top, x: 0.5, row: 0, parent: null }];
  rest.forEach((node, above) => {
    const parent = nodes[node].parent ?? 0;
    const siblings = children[parent].filter(exists);
    const fitting = siblings.length <= columns ? siblings.length : Math.max(Math.floor(columns - 2 * FOLD), 1);
    // By pages, so that the row does not shift at every step.
    const first = Math.min(fitting * Math.floor(siblings.indexOf(node) / fitting), siblings.length - fitting);
    const after = siblings.length - first - fitting;
    /** @type {(offset: number) => Omit<Place, "node">} */
    const at = (offset) => ({ x: 0.5 + (offset - fitting / 2) / columns, row: above + 1, parent });
    siblings.slice(first, first + fitting).forEach((each, slot) => places.push({ node: each, ...at(slot + 0.5) }));
    if (first) places.push({ node: siblings[first - 1], hidden: first, ...at(-FOLD / 2) });
    if (after) places.push({ node: siblings[first + fitting], hidden: after, ...at(fitting + FOLD / 2) });
  });
  return { places, rows, columns };
}
