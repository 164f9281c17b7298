import { svg } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";

/** @import { Direction } from "./types.js" */

const TURNS = { N: 0, E: 90, S: 180, W: 270 };

/** @param {Direction} direction */
export function arrow(direction) {
  const transform = `rotate(${TURNS[direction]} 12 12)`;
  const path = svg("path", { d: "M12 19V5m-6 6 6-6 6 6", transform });
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, path);
}

/** @param {Direction} direction */
export function directionName(direction) {
  return { N: gettext("Up"), E: gettext("Right"), S: gettext("Down"), W: gettext("Left") }[
    direction
  ];
}
