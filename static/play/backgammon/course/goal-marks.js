/** Shows a task's goal on the board. The learner is seat 0, with their home at the bottom right. */

import { svg } from "../../../common/dom.js";
import { gettext } from "../../../common/i18n.js";
import { drawPlay } from "../marks.js";
import { BAR } from "../position.js";

/** @import { Box, Layout } from "../layout.js" */
/** @import { Annotation, Hop, Sides } from "../types.js" */
/** @import { Mark } from "./types.js" */

/**
 * @param {Box} box
 * @param {string} name
 */
const outline = (box, name) => svg("rect", { class: `course-outline ${name}`, ...box, rx: 18 });

/** @param {Layout} layout */
function drawWay(layout) {
  const [start, corner, end] = [24, 13, 1].map((point) => layout.base(0, point));
  const [top, bottom] = [start.y + 270, end.y - 270];
  const [left, radius] = [corner.x + 1.5 * layout.pitch, 150];
  const d = `M${start.x} ${top}H${left + radius}q${-radius} 0 ${-radius} ${radius}V${bottom - radius}
    q0 ${radius} ${radius} ${radius}H${end.x - 50}`;
  const head = `M${end.x + 40} ${bottom}l-95 -55v110z`;
  const parts = [
    svg("path", { class: "edge", d }),
    svg("path", { class: "head", d: head }),
    svg("path", { class: "line", d }),
    svg("path", { class: "flow", d }),
  ];
  return [svg("g", { class: "course-way" }, ...parts)];
}

/** @param {Layout} layout */
function drawHome(layout) {
  const { pitch, pointLength } = layout;
  const [{ x }, { y }] = [layout.half(0), layout.base(0, 1)];
  const box = { x: x - 3 * pitch, y: y - pointLength, width: 6 * pitch, height: pointLength };
  const label = { class: "course-label", x: x + pitch / 2, y: box.y + 60 };
  return [outline(box, "home"), svg("text", label, gettext("Your home"))];
}

/** @type {Annotation} */
function drawBlocked(layout, [, red]) {
  return red.flatMap((count, point) => {
    if (count < 2) return [];
    const { x, y } = layout.spot(0, BAR - point, 1);
    const d = `M${x - 24} ${y - 24}l48 48m0 -48l-48 48`;
    return [svg("path", { class: "course-cross", d })];
  });
}

/**
 * Counts the points that the next arrow passes.
 * @param {Layout} layout
 * @param {Sides} _sides
 * @param {Hop[]} arrows
 */
function drawCount(layout, _sides, [[origin, target] = [0, 0]]) {
  return Array.from({ length: origin - target }, (_, passed) => {
    const { x, y, way } = layout.base(0, origin - passed - 1);
    const label = { class: "course-label", x, y: y + way * 330 };
    return svg("text", label, String(passed + 1));
  });
}

/** @type {Record<Mark, (layout: Layout, sides: Sides, arrows: Hop[]) => SVGElement[]>} */
const DRAWINGS = {
  way: drawWay,
  count: drawCount,
  home: drawHome,
  blocked: drawBlocked,
  tray: (layout) => [outline(layout.tray(0), "tray")],
  cube: (layout) => {
    const { x, y } = layout.cube(null);
    return [outline({ x: x - 62, y: y - 62, width: 124, height: 124 }, "cube")];
  },
};

/**
 * @param {Mark[]} marks
 * @param {Hop[]} [arrows]
 * @returns {Annotation}
 */
export function goalMarks(marks, arrows = []) {
  return (layout, sides) => [
    ...drawPlay(layout, sides, 0, arrows),
    ...marks.flatMap((mark) => DRAWINGS[mark](layout, sides, arrows)),
  ];
}
