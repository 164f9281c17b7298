/** Tiles and arrows. */

import { svg } from "../../common/dom.js";
import { gettext } from "../../common/i18n.js";

/** @import { Direction } from "./types.js" */

const LAST_COLOUR = 20;
const LARGEST_IN_FULL = 16;
const PREFIXES = ["", "k", "M", "G"];
const TURNS = { N: 0, E: 90, S: 180, W: 270 };

/**
 * Give an element the colour and type size of a tile.
 * @param {HTMLElement} element
 * @param {number} value 0 for none
 * @param {number} length of its text
 */
export function styleTile(element, value, length) {
  element.dataset.rank = String(value && Math.min(Math.round(Math.log2(value)), LAST_COLOUR));
  element.style.setProperty("--digits", String(Math.max(length, 2)));
}

/**
 * Large tiles count in 1024s, as players do: 131072 is 128k.
 * @param {number} value
 */
export function tileText(value) {
  const power = Math.round(Math.log2(value));
  if (power <= LARGEST_IN_FULL) return String(value || "");
  const prefix = PREFIXES[Math.floor(power / 10)];
  return prefix ? `${2 ** (power % 10)}${prefix}` : `2^${power}`;
}

/**
 * @param {HTMLElement} element
 * @param {number} value 0 for none
 */
export function paintTile(element, value) {
  element.textContent = tileText(value);
  styleTile(element, value, element.textContent.length);
  return element;
}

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
