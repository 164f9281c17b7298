/** One cart, trial after trial, pushed by a learner or by hand. */

import { brainOf } from "./brains.js";
import { advance, hasFailed } from "./physics.js";

/** @import { Scene } from "./brains.js" */
/** @import { Cart } from "./physics.js" */

export const KEPT_SIGNALS = 150;
const SHOVE_SPIN = 0.6;
/** Left alone, a pole that stood perfectly upright would never fall. */
const FIRST_LEAN = 0.01;

export class Rig {
  /** @type {Cart} */
  cart = [0, 0, 0, 0];
  steps = 0;
  push = 0;
  /** @type {number | null} The visitor's push, while it is their turn. */
  hand = null;
  /** @type {number[]} The latest internal reinforcements. */
  signals = [];
  best = { learner: 0, visitor: 0 };

  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.brain = brainOf(scene);
  }

  /** @param {Scene} scene */
  learn(scene) {
    this.scene = scene;
    this.brain = brainOf(scene);
  }

  get failed() {
    return hasFailed(this.cart);
  }

  restart() {
    const lean = this.hand === null ? 0 : FIRST_LEAN * (Math.random() < 0.5 ? -1 : 1);
    [this.cart, this.steps, this.push] = [[0, 0, lean, 0], 0, 0];
  }

  /** @param {number} way 1 to the right, −1 to the left */
  shove(way) {
    this.cart[3] += way * SHOVE_SPIN;
  }

  step() {
    const { brain, scene, cart: before } = this;
    this.push = this.hand ?? (Math.random() < brain.chanceOfRight(before) ? 1 : -1);
    this.cart = advance(before, this.push, scene.friction);
    this.steps += 1;
    const outlook = this.failed ? -1 : scene.discount * brain.value(this.cart);
    this.signals = [...this.signals.slice(1 - KEPT_SIGNALS), outlook - brain.value(before)];
    const pusher = this.hand === null ? "learner" : "visitor";
    this.best[pusher] = Math.max(this.best[pusher], this.steps);
  }
}
