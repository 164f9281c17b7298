/**
 * The 2048 board. Its cells always hold the newest position; animations only lead the eye there,
 * so a faster move can cut them short without losing anything.
 */

import { fill, html } from "../../common/dom.js";
import { directionOfKey, listenForSwipes } from "../../common/input.js";
import { prefersReducedMotion } from "../../common/motion.js";
import { arrow, directionName, paintTile } from "./art.js";
import { DIRECTIONS, isDirection, slide } from "./slide.js";

/** @import { BoardDescriptor } from "../../live/board.js" */
/** @import { Direction, Position } from "./types.js" */

export const SLIDE_MILLISECONDS = 110;
const SHORTEST_ANIMATION = 40;
const NUDGES = { N: "0 -1.2%", E: "1.2% 0", S: "0 1.2%", W: "-1.2% 0" };

class Board {
  /** @type {number[]} */
  #cells = [];
  /** @type {HTMLElement[]} */
  #tiles = [];
  /** @type {Animation[]} */
  #animations = [];
  #slideEnds = 0;
  #element;
  #grid = html("div", { class: "t48-grid", role: "table" });
  #pointer = html("div", { class: "t48-pointer", hidden: true }, arrow("N"));

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
    element.classList.add("t48-board");
    fill(element, this.#grid, this.#pointer);
  }

  /**
   * Draw a position at once.
   * @param {Position} position
   */
  show({ cells }) {
    this.#finishAnimations();
    if (cells.length !== this.#cells.length) this.#build(Math.sqrt(cells.length));
    this.#paint(cells);
  }

  /**
   * Go to a position, by its last slide and new tiles if they explain it.
   * @param {Position} position
   * @param {number} [duration] of a slide, in milliseconds
   */
  animate(position, duration = SLIDE_MILLISECONDS) {
    const { cells, last } = position;
    /** @param {number[]} from */
    const growsFrom = (from) =>
      from.length === cells.length && from.every((tile, cell) => !tile || tile === cells[cell]);
    const action = last?.action;
    if (!growsFrom(this.#cells)) {
      const slid = isDirection(action) && slide(this.#cells, action);
      if (!slid || !growsFrom(slid.cells)) return this.show(position);
      this.slide(action, duration);
    }
    const added = this.#tiles.filter((_, cell) => cells[cell] !== this.#cells[cell]);
    this.#paint(cells);
    const delay = Math.max(0, this.#slideEnds - performance.now());
    for (const tile of added) this.#play(tile, { scale: [0, 1] }, duration, delay);
  }

  /**
   * Slide the tiles that are on show.
   * @param {Direction} direction
   * @param {number} [duration]
   */
  slide(direction, duration = SLIDE_MILLISECONDS) {
    const before = this.#cells;
    const slid = slide(before, direction);
    if (!slid) return;
    this.show(slid);
    this.#slideEnds = performance.now() + duration;
    const merged = new Set();
    for (const [from, to] of slid.paths) {
      const merges = slid.cells[to] !== before[from];
      if (merges) merged.add(this.#tiles[to]);
      this.#travel(from, to, merges ? before[from] : 0, duration);
    }
    for (const tile of merged) {
      this.#play(tile, { opacity: [0, 0] }, duration);
      this.#play(tile, { scale: [1, 1.16, 1] }, 1.3 * duration, duration);
    }
  }

  /**
   * Show that a move changes nothing.
   * @param {Direction} direction
   */
  nudge(direction) {
    this.#play(this.#grid, { translate: ["0 0", NUDGES[direction], "0 0"] }, SLIDE_MILLISECONDS);
  }

  /** @param {string | null | undefined} action marks this direction on the rim, or none */
  point(action) {
    this.#pointer.hidden = !isDirection(action);
    this.#pointer.dataset.direction = action ?? "";
  }

  /** @param {number} size */
  #build(size) {
    this.#cells = Array(size * size).fill(0);
    this.#tiles = this.#cells.map(() => paintTile(html("div", { class: "t48-tile" }), 0));
    const cells = this.#tiles.map((tile) => html("div", { class: "t48-cell", role: "cell" }, tile));
    const rows = Array.from({ length: size }, (_, row) =>
      html("div", { role: "row" }, ...cells.slice(row * size, (row + 1) * size)),
    );
    this.#element.style.setProperty("--size", String(size));
    fill(this.#grid, ...rows);
  }

  /** @param {number[]} cells */
  #paint(cells) {
    cells.forEach((value, cell) => {
      if (value !== this.#cells[cell]) paintTile(this.#tiles[cell], value);
    });
    this.#cells = cells;
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} vanishing the tile's value if it merges, and so needs a stand-in; else 0
   * @param {number} duration
   */
  #travel(from, to, vanishing, duration) {
    const size = Math.sqrt(this.#cells.length);
    const right = (from % size) - (to % size);
    const down = Math.floor(from / size) - Math.floor(to / size);
    const start = [right, down].map((cells) => `calc(${cells} * (100% + var(--gap)))`).join(" ");
    if (!vanishing) {
      if (from !== to) this.#play(this.#tiles[to], { translate: [start, "0 0"] }, duration);
      return;
    }
    const ghost = paintTile(html("div", { class: "t48-ghost", "aria-hidden": "true" }), vanishing);
    this.#tiles[to].before(ghost);
    const animation = this.#play(ghost, { translate: [start, "0 0"], opacity: [1, 1] }, duration);
    if (animation) animation.onfinish = () => ghost.remove();
    else ghost.remove();
  }

  /**
   * @param {HTMLElement} element
   * @param {PropertyIndexedKeyframes} keyframes
   * @param {number} duration
   * @param {number} [delay]
   */
  #play(element, keyframes, duration, delay = 0) {
    if (duration < SHORTEST_ANIMATION || prefersReducedMotion() || document.hidden) return null;
    const timing = { duration, delay, easing: "cubic-bezier(.2, .4, .3, 1)" };
    const animation = element.animate(keyframes, { ...timing, fill: "backwards" });
    this.#animations.push(animation);
    return animation;
  }

  #finishAnimations() {
    for (const animation of this.#animations.splice(0)) animation.finish();
    this.#slideEnds = 0;
  }
}

/**
 * @param {HTMLElement} element
 * @param {(direction: Direction) => void} [send] hears swipes
 */
export function mount(element, send) {
  if (send) listenForSwipes(element, send);
  return new Board(element);
}

/** @type {BoardDescriptor["mountTile"]} */
function mountTile(element, { send, large }) {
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

/** @type {BoardDescriptor} */
const descriptor = { shape: 1, mount, mountTile };
export default descriptor;
