/** Where everything stands on a board that stretches to suit its space. Lengths are SVG units. */

import { BAR, CHECKERS, OFF } from "./position.js";

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

export const CHECKER = 94;
export const RAIL = 50;
const BAR_WIDTH = 104;
const MIDDLE_BAND = 140;
const SLAB = 30;
const PITCHES = [100, 124];
const FIELD_HEIGHTS = [1080, 1440];

/**
 * @param {number} value
 * @param {number[]} limits
 */
function clamp(value, [least, most]) {
  return Math.min(Math.max(value, least), most);
}

export class Layout {
  #seat;
  #mirrored;
  #edge;
  #tray;

  /**
   * @param {number} aspect the space's width over its height
   * @param {{seat: number, mirrored: boolean}} options
   */
  constructor(aspect, { seat, mirrored }) {
    this.#seat = seat;
    this.#mirrored = mirrored;
    /** An upright space has the trays above and below, which leaves its width to the points. */
    this.upright = aspect < 1;
    this.#edge = this.upright ? 12 : 26;
    this.#tray = this.upright ? 68 : 104;
    const trayRoom = this.#tray + this.#edge;
    const otherWidth = 2 * this.#edge + BAR_WIDTH + (this.upright ? 0 : trayRoom);
    this.top = RAIL + (this.upright ? trayRoom : 0);
    this.field = clamp((otherWidth + 12 * PITCHES[0]) / aspect - 2 * this.top, FIELD_HEIGHTS);
    this.height = this.field + 2 * this.top;
    this.pitch = clamp((aspect * this.height - otherWidth) / 12, PITCHES);
    this.width = otherWidth + 12 * this.pitch;
    this.pointLength = Math.min((this.field - MIDDLE_BAND) / 2, 6 * CHECKER);
  }

  /** @param {number} seat */
  isNear(seat) {
    return seat === this.#seat;
  }

  /**
   * The middle of a point's base, and which way along y the point runs.
   * @param {number} seat
   * @param {number} point
   */
  base(seat, point) {
    const near = this.isNear(seat) ? point : BAR - point;
    const column = near > 12 ? near - 13 : 12 - near;
    const x = this.#x(this.#edge + (column + 0.5) * this.pitch + (column > 5 ? BAR_WIDTH : 0));
    return near > 12 ? { x, y: this.top, way: 1 } : { x, y: this.height - this.top, way: -1 };
  }

  /**
   * The middle of the half where a seat throws its dice.
   * @param {number} seat
   * @returns {Spot}
   */
  half(seat) {
    const offset = 3 * this.pitch + BAR_WIDTH / 2;
    return { x: this.#x(this.#barX + (this.isNear(seat) ? offset : -offset)), y: this.height / 2 };
  }

  /**
   * @param {number | null} owner
   * @returns {Spot}
   */
  cube(owner) {
    const way = owner === null ? 0 : this.isNear(owner) ? 1 : -1;
    return { x: this.#x(this.#barX), y: this.height / 2 + way * (this.field / 2 - CHECKER / 2) };
  }

  /**
   * @param {number} seat
   * @returns {Box}
   */
  tray(seat) {
    const near = this.isNear(seat);
    const length = CHECKERS * SLAB + 12;
    const [width, height] = this.upright ? [length, this.#tray] : [this.#tray, length];
    const margin = this.upright ? this.#edge : this.top;
    const x = this.#mirrored ? this.#edge : this.width - this.#edge - width;
    return { x, y: near ? this.height - margin - height : margin, width, height };
  }

  /**
   * The centre of one checker in a stack. Tall stacks close up.
   * @param {number} seat
   * @param {number} place
   * @param {number} index from the bottom of the stack
   * @param {number} [count]
   * @returns {Spot}
   */
  spot(seat, place, index, count = index + 1) {
    if (place === OFF) return this.#traySpot(seat, index);
    const room = place === BAR ? this.field / 2 - 2 * CHECKER : this.pointLength;
    const along =
      CHECKER / 2 + index * Math.min(CHECKER, (room - CHECKER) / Math.max(count - 1, 1));
    if (place === BAR) {
      const way = this.isNear(seat) ? -1 : 1;
      return { x: this.#x(this.#barX), y: this.height / 2 + way * (MIDDLE_BAND / 2 + along) };
    }
    const { x, y, way } = this.base(seat, place);
    return { x, y: y + way * along };
  }

  /**
   * The place under a spot, in this seat's numbering. Beyond the home boards is off.
   * @param {number} seat
   * @param {Spot} spot
   */
  placeAt(seat, { x, y }) {
    const fromBar = this.#x(x) - this.#barX;
    const column = Math.floor((Math.abs(fromBar) - BAR_WIDTH / 2) / this.pitch);
    const beyondRail = Math.abs(y - this.height / 2) > this.field / 2 + RAIL;
    if (this.upright ? beyondRail : fromBar > 0 && column > 5) return OFF;
    if (column < 0) return BAR;
    const lower = fromBar > 0 ? 6 - Math.min(column, 5) : 7 + Math.min(column, 5);
    return y > this.height / 2 === this.isNear(seat) ? lower : BAR - lower;
  }

  /**
   * Whether a spot lies between the two rows of points, where the dice and buttons are.
   * @param {Spot} spot
   */
  inMiddleBand({ y }) {
    return Math.abs(y - this.height / 2) < MIDDLE_BAND / 2;
  }

  get #barX() {
    return this.#edge + 6 * this.pitch + BAR_WIDTH / 2;
  }

  /** @param {number} x */
  #x(x) {
    return this.#mirrored ? this.width - x : x;
  }

  /**
   * @param {number} seat
   * @param {number} index
   */
  #traySpot(seat, index) {
    const { x, y, width, height } = this.tray(seat);
    const along = 6 + (index + 0.5) * SLAB;
    if (this.upright) return { x: x + (this.#mirrored ? along : width - along), y: y + height / 2 };
    return { x: x + width / 2, y: y + (this.isNear(seat) ? height - along : along) };
  }
}

/**
 * @param {SVGElement} element
 * @param {Spot} spot
 */
export function put(element, { x, y }) {
  element.style.transform = `translate(${x}px, ${y}px)`;
}
