/** A learner's weights, put to work on a cart. Nothing is learned here. */

import { DEGREE } from "./physics.js";

/** @import { Cart } from "./physics.js" */

/**
 * @typedef {object} Scene
 * @property {"critic" | "alone" | "boxes" | "networks"} method
 * @property {Record<string, any>} weights
 * @property {number} discount
 * @property {boolean} friction
 * @property {number} [noise]
 */

/** @typedef {{chanceOfRight: (cart: Cart) => number, value: (cart: Cart) => number}} Brain */

const EDGES = [
  [-0.8, 0.8],
  [-0.5, 0.5],
  [-6, -1, 0, 1, 6].map((degrees) => degrees * DEGREE),
  [-50 * DEGREE, 50 * DEGREE],
];
const STRIDES = [1, 3, 9, 54];
const RANGES = [2.4, 1.5, 0.2094, 2.01];
const BIAS = 0.5;
/** With this slope, the logistic curve is within 0.01 of the normal distribution's. */
const NORMAL_SLOPE = 1.702;

/** @param {number} value */
const sigmoid = (value) => 1 / (1 + Math.exp(-value));

/**
 * @param {number[]} weights
 * @param {number[]} inputs
 */
const dot = (weights, inputs) => weights.reduce((sum, weight, at) => sum + weight * inputs[at], 0);

/** @param {Cart} cart */
export function boxOf(cart) {
  return dot(
    STRIDES,
    cart.map((value, at) => EDGES[at].filter((edge) => value >= edge).length),
  );
}

/**
 * @param {Scene["weights"]} weights
 * @param {string} role
 * @param {Cart} cart
 */
function output(weights, role, cart) {
  const inputs = [...cart.map((value, at) => (value / RANGES[at] + 1) / 2), BIAS];
  /** @type {number[][]} */
  const hidden = weights[`${role}_hidden`];
  const units = hidden.map((row) => sigmoid(dot(row, inputs)));
  return dot(weights[`${role}_direct`], inputs) + dot(weights[`${role}_outgoing`], units);
}

/**
 * @param {Scene} scene
 * @returns {Brain}
 */
export function brainOf({ method, weights, noise }) {
  if (method === "networks") {
    return {
      chanceOfRight: (cart) => sigmoid(output(weights, "actor", cart)),
      value: (cart) => output(weights, "critic", cart),
    };
  }
  const slope = noise ? NORMAL_SLOPE / noise : 1;
  return {
    chanceOfRight(cart) {
      const weight = weights.actor[boxOf(cart)];
      return method === "boxes" ? Number(weight > 0) : sigmoid(slope * weight);
    },
    value: (cart) => weights.critic[boxOf(cart)],
  };
}
