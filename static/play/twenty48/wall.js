/** 2048 on a class's wall; see live/tile.d.ts. */

import { html } from "../../common/dom.js";
import { directionOfKey } from "../../common/steering.js";
import { mount } from "./board.js";
import { arrow, directionName } from "./directions.js";

/** @import { Direction } from "./types.js" */

export const SHAPE = 1;

/** @type {Direction[]} */
const DIRECTIONS = ["N", "E", "S", "W"];

/** @type {import("../../live/tile.js").TileModule["mountTile"]} */
export function mountTile(element, { send, large }) {
  const square = html("div");
  /** @type {string[]} */
  let offered = [];
  /** @param {Direction} direction */
  const choose = (direction) => (offered.includes(direction) ? send?.(direction) : undefined);
  const board = mount(square, send && choose);
  const buttons = (send ? DIRECTIONS : []).map((direction) => {
    const attributes = { type: "button", class: "t48-way", "data-direction": direction };
    const label = { "aria-label": directionName(direction), hidden: true };
    const button = html("button", { ...attributes, ...label }, arrow(direction));
    button.addEventListener("click", () => choose(direction));
    // The board would capture the pointer for a swipe, and the click would be lost.
    button.addEventListener("pointerdown", (event) => event.stopPropagation());
    return button;
  });
  square.append(...buttons);
  element.classList.add("t48-room");
  element.append(square);
  return {
    show: (view) => (large ? board.animate(view) : board.show(view)),
    mark: (direction) => board.point(direction),
    offer(legal) {
      offered = legal?.actions ?? [];
      square.classList.toggle("playable", Boolean(legal));
      buttons.forEach((button, at) => (button.hidden = !offered.includes(DIRECTIONS[at])));
    },
    press(event) {
      const direction = directionOfKey(event);
      if (direction) choose(direction);
      return Boolean(direction);
    },
  };
}
