/** How much room a tree's nodes need, and how large they get. All lengths are in ems. */

/** @import { Layout } from "./layout.js" */
/** @import { Search } from "./search.js" */
/** @import { Wording } from "./wording.js" */

/** @typedef {{width: number, height: number}} Area */
/** @typedef {{height: number, board: number, isBeside: boolean, shift: number}} NodeSize */

/**
 * @typedef {object} Sizes
 * @property {number} usualRow
 * @property {(whole: Layout, area: Area) => number | null} gutterOfWhole the width that the rows'
 *   titles get beside the whole tree, or null if that does not fit
 * @property {(rows: number, area: Area) => Area} foldedNode the least room for a node
 * @property {(cell: Area, area: Area) => NodeSize} node
 */

const [LINE, LETTER, GAP, GUTTER] = [1.25, 0.66, 0.8, 5.6];
const [SHAPE_WIDTH, SHAPE_HEIGHT, LEAST_LEAF] = [3.2, 2.5, 1.7];
const [LEAST_BOARD, LARGEST_BOARD, LONGEST_LABEL, MARK] = [2.4, 7, 9, 1];
/** In a narrower area, a folded tree's texts stand above and below their boards. */
const WIDE = 26;

/** @param {string[]} texts */
const widthOf = (texts) => LETTER * Math.max(...texts.map(({ length }) => length));

/**
 * For an example.
 * @param {Search} search
 * @param {Wording} wording
 * @returns {Sizes}
 */
export function shapeSizes({ nodes, isUct }, wording) {
  const leaf = Math.max(widthOf(nodes.map(({ value = 0 }) => wording.number(value))) + 0.3, LEAST_LEAF);
  const row = SHAPE_HEIGHT + GAP / 2;
  return {
    usualRow: 4.6,
    gutterOfWhole({ columns, rows }, { width, height }) {
      if (columns * leaf > width || rows * row > height) return null;
      return !isUct && columns * (leaf + GAP) <= width - GUTTER ? GUTTER : 0;
    },
    foldedNode: () => ({ width: Math.max(leaf, SHAPE_WIDTH) + 2 * GAP, height: row }),
    node: () => ({ height: SHAPE_HEIGHT, board: 0, isBeside: false, shift: 0 }),
  };
}

/**
 * For a game. A board's texts stand above and below it, or beside it if that leaves it larger.
 * @param {Search} search
 * @param {Wording} wording
 * @param {number} shape a board's width over its height
 * @returns {Sizes}
 */
export function boardSizes(search, wording, shape) {
  const known = search.knownAt(search.steps.length);
  const figures = search.nodes.map((_, node) => wording.figure(node, known.get(node)));
  // While a node is open, its figure has a sign that the final one may lack.
  const soFar = search.steps.map(({ so_far: value }) => (value ? `≥${wording.number(value)}` : ""));
  const figure = widthOf([...figures, ...soFar]) + GAP / 2;
  const label = Math.min(widthOf(search.nodes.map((_, node) => wording.label(node))) + MARK, LONGEST_LABEL);
  /** @param {Area} area Long labels are cut short before a row has fewer than three nodes. */
  const textsIn = ({ width }) => Math.max(figure, Math.min(label, width / 3 - LINE));
  /** @param {Area} area */
  const leastIn = (area) => ({
    stacked: { width: Math.max(textsIn(area), LEAST_BOARD * shape) + GAP / 2, height: LEAST_BOARD + GAP + 2 * LINE },
    beside: { width: textsIn(area) + LEAST_BOARD * shape + GAP / 2, height: LEAST_BOARD + GAP },
  });

  return {
    usualRow: 7,
    gutterOfWhole({ columns, rows }, area) {
      /** @param {number} gutter */
      const fitsBeside = (gutter) =>
        Object.values(leastIn(area)).some(
          ({ width, height }) => columns * width <= area.width - gutter && rows * height <= area.height,
        );
      if (!search.isUct && area.width > WIDE && fitsBeside(GUTTER)) return GUTTER;
      return fitsBeside(0) ? 0 : null;
    },
    foldedNode(rows, area) {
      const { stacked, beside } = leastIn(area);
      const least = area.width > WIDE && area.height / rows < stacked.height + 1 ? beside : stacked;
      return { width: Math.max(least.width, 4.5) + GAP / 2, height: least.height + GAP / 2 };
    },
    node({ width, height }, area) {
      const texts = textsIn(area);
      const stacked = Math.min((width - GAP / 2) / shape, height - GAP - 2 * LINE, LARGEST_BOARD);
      const beside = Math.min((width - GAP / 2 - texts) / shape, height - GAP, LARGEST_BOARD);
      const [isBeside, board] = [beside > stacked, Math.max(beside, stacked, 1)];
      if (!isBeside) return { height: board + 2 * LINE, board, isBeside, shift: 0 };
      return { height: Math.max(board, 2 * LINE), board, isBeside, shift: texts / 2 };
    },
  };
}
