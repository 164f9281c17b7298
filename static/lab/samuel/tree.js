/** A search tree, as far as it has grown at one step. */

import { svg } from "../../common/dom.js";
import { signed } from "../../common/figures.js";
import { gettext } from "../../common/i18n.js";

/** @import { Node } from "./story.js" */

const [WIDTH, ROW, MARGIN] = [760, 56, 36];
const LABELLED_PLIES = 2;

/**
 * Leaves are spread evenly, and every other node is above the middle of its children.
 * @param {Node} root
 */
function layOut(root) {
  /** @type {Map<Node, number>} */
  const columns = new Map();
  let leaves = 0;
  /**
   * @param {Node} node
   * @returns {number}
   */
  function place(node) {
    const below = node.children.map(place);
    const column = below.length ? (below[0] + below[below.length - 1]) / 2 : leaves++;
    columns.set(node, column);
    return column;
  }
  place(root);
  /** @param {Node} node */
  const pointOf = (node) => ({
    x: MARGIN + ((WIDTH - 2 * MARGIN) * (columns.get(node) ?? 0)) / Math.max(leaves - 1, 1),
    y: MARGIN + ROW * node.ply,
  });
  return { nodes: [...columns.keys()], pointOf };
}

/**
 * @param {Node} root
 * @param {number} step
 * @param {Node} current
 */
export function drawTree(root, step, current) {
  const { nodes, pointOf } = layOut(root);
  const grown = nodes.filter(({ since }) => since <= step);
  const trail = new Set();
  for (let node = current; node.parent; node = node.parent) trail.add(node);

  /** @param {Node} node */
  function drawBranch(node) {
    const [from, to] = [pointOf(node.parent ?? node), pointOf(node)];
    const variant = node.isCut ? "cut" : trail.has(node) && "trail";
    return svg("line", { class: variant, x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  }

  /** @param {Node} node */
  function drawNode(node) {
    const { x, y } = pointOf(node);
    if (node.isCut) return svg("path", { class: "cut", d: `M${x - 5} ${y - 5}l10 10m0-10-10 10` });
    const isHere = node === current;
    const variant = `${node.ply % 2 ? "ck-w" : "ck-b"}${isHere ? " here" : ""}`;
    return svg("circle", { class: variant, cx: x, cy: y, r: isHere ? 10 : 7 });
  }

  /** @param {Node} node */
  function drawValue(node) {
    const known = node.values.findLast((each) => each.step <= step);
    const hasRoom = node.ply < LABELLED_PLIES || node === current || trail.has(node);
    const { x, y } = pointOf(node);
    return known && hasRoom && svg("text", { x, y: y - 14 }, signed(known.value));
  }

  const height = 2 * MARGIN + ROW * Math.max(...nodes.map(({ ply }) => ply)) - 20;
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${height}`, role: "img", "aria-label": gettext("The search tree") },
    ...grown.map(drawBranch),
    ...grown.map(drawNode),
    ...grown.map(drawValue),
  );
}
