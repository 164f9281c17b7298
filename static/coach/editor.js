/** Sets up a position: checkers by tapping and dragging, and everything else in a form. */

import { byId } from "../common/dom.js";
import { gettext } from "../common/i18n.js";
import { watchPointer } from "../play/backgammon/pointer.js";
import { BAR, CHECKERS, OFF, pipsOf, xgidOf } from "../play/backgammon/position.js";
import { Scene } from "../play/backgammon/scene.js";
import { complain, mirrored } from "./study.js";

/** @import { Spot } from "../play/backgammon/layout.js" */
/** @import { BoardOptions, Sides, View } from "../play/backgammon/types.js" */
/** @import { Described } from "./types.js" */

/** @param {Record<number, number>} stacks */
const sideOf = (stacks) => Array.from({ length: BAR + 1 }, (_, place) => stacks[place] ?? 0);
const LAYOUTS = {
  opening: sideOf({ 24: 2, 13: 5, 8: 3, 6: 5 }),
  clear: sideOf({ [OFF]: CHECKERS }),
};

export class Editor {
  /** @type {BoardOptions} */
  #options = {
    ...{ seat: 0, mirrored, numbering: null, tempo: 0 },
    ...{ autoRoll: false, autoForced: false, autoBearOff: false, autoPass: false },
  };
  /** @type {Sides} */
  #sides = [];
  /** @type {View | null} */
  #opened = null;
  #scene;
  #form;
  #changed;

  /**
   * @param {HTMLElement} host
   * @param {HTMLFormElement} form
   * @param {(view: View) => void} changed
   */
  constructor(host, form, changed) {
    this.#scene = new Scene(host, this.#options);
    this.#form = form;
    this.#changed = changed;
    watchPointer(this.#scene.picture, {
      point: () => {},
      tap: (spot) => this.#tap(spot),
      drag: (from, to) => this.#drag(from, to),
      drop: (from, to) => this.#drop(from, to),
    });
    form.addEventListener("input", () => this.#draw());
    for (const [id, side] of Object.entries(LAYOUTS)) {
      byId(id).addEventListener("click", () => {
        this.#sides = [[...side], [...side]];
        this.#draw();
      });
    }
  }

  get id() {
    const rules = {
      jacoby: this.#field("jacoby").checked,
      beavers: this.#field("beavers").checked,
    };
    return xgidOf(this.#view(), rules);
  }

  get usesCube() {
    const { cube, phase } = this.#view();
    return cube !== 1 || phase === "doubled";
  }

  /**
   * @param {Described} position
   * @param {number} near
   */
  open({ view, rules }, near) {
    const { turn, cube, cube_owner: owner, length, score, crawford, dice } = view;
    const roll = view.phase === "doubled" ? "D" : rollValue(dice);
    const values = { turn, roll, cube: cube ?? 1, owner: owner ?? "", points: length };
    for (const [name, value] of Object.entries({ ...values, white: score[0], red: score[1] })) {
      this.#field(name).value = String(value);
    }
    const switches = { crawford, jacoby: rules.jacoby, beavers: rules.beavers };
    for (const [name, on] of Object.entries(switches)) this.#field(name).checked = on;
    this.#opened = view;
    this.#sides = view.sides.map((side) => [...side]);
    this.face(near);
  }

  /** @param {number} near the seat at the bottom */
  face(near) {
    this.#options.seat = near;
    this.#scene.fit();
    this.#draw();
  }

  /** @param {string} name */
  #field(name) {
    return /** @type {HTMLInputElement} */ (this.#form.elements.namedItem(name));
  }

  /** @returns {View} */
  #view() {
    const number = (/** @type {string} */ name) => Number(this.#field(name).value);
    const roll = this.#field("roll").value;
    const dice = number("roll") ? [...roll].map(Number) : null;
    const cube = number("cube") || 1;
    return {
      .../** @type {View} */ (this.#opened),
      phase: roll === "D" ? "doubled" : dice ? "move" : "roll",
      sides: this.#sides,
      pips: pipsOf(this.#sides),
      turn: number("turn"),
      dice,
      cube,
      cube_owner: cube > 1 ? number("owner") : null,
      length: number("points"),
      score: [number("white"), number("red")],
      crawford: number("points") > 0 && this.#field("crawford").checked,
    };
  }

  #draw() {
    const view = this.#view();
    if (view.cube_owner !== null) this.#field("owner").value = String(view.cube_owner);
    this.#field("owner").disabled = view.cube_owner === null;
    this.#form.dataset.play = view.length ? "match" : "money";
    this.#scene.show(view);
    this.#changed(view);
  }

  /**
   * Whose checkers stand at a spot, and on which of their places.
   * @param {Spot} spot
   */
  #stackAt(spot) {
    const { layout } = this.#scene;
    const lower = spot.y > layout.height / 2;
    const stacks = [0, 1].map((seat) => ({ seat, place: layout.placeAt(seat, spot) }));
    return stacks.find(({ seat, place }) => {
      const [tray, bar] = [layout.isNear(seat) === lower, layout.isNear(seat) !== lower];
      return this.#sides[seat][place] > 0 && ({ [OFF]: tray, [BAR]: bar }[place] ?? true);
    });
  }

  /** @param {Spot} spot */
  #tap(spot) {
    const brush = this.#field("brush").value;
    const [seat, stack] = [Number(brush), this.#stackAt(spot)];
    complain();
    if (brush === "remove") {
      if (stack) this.#move(stack.seat, stack.place, OFF);
    } else if (this.#sides[seat][OFF]) {
      this.#move(seat, OFF, this.#scene.layout.placeAt(seat, spot));
    } else {
      complain(gettext("All 15 are on the board. Drag one, or remove one first."));
    }
  }

  /**
   * @param {Spot} from
   * @param {Spot} to
   */
  #drag(from, to) {
    const stack = this.#stackAt(from);
    if (stack) this.#scene.checkers.hold(stack.seat, stack.place, to);
  }

  /**
   * @param {Spot} from
   * @param {Spot | null} to
   */
  #drop(from, to) {
    const stack = this.#stackAt(from);
    if (stack && to)
      this.#move(stack.seat, stack.place, this.#scene.layout.placeAt(stack.seat, to));
    else this.#draw();
  }

  /**
   * The other side's checkers make way.
   * @param {number} seat
   * @param {number} origin
   * @param {number} target
   */
  #move(seat, origin, target) {
    const [own, other] = [this.#sides[seat], this.#sides[1 - seat]];
    own[origin] -= 1;
    own[target] += 1;
    if (target !== OFF && target !== BAR) {
      other[OFF] += other[BAR - target];
      other[BAR - target] = 0;
    }
    this.#draw();
  }
}

/**
 * Dice as the lists of rolls name them.
 * @param {number[] | null} dice
 */
export function rollValue(dice) {
  return dice ? `${Math.max(...dice)}${Math.min(...dice)}` : "00";
}
