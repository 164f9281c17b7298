/** The cart of games/cartpole.py. A test holds the two together. */

/** @typedef {[position: number, velocity: number, angle: number, spin: number]} Cart */

export const STEP_SECONDS = 0.02;
export const TRACK_LIMIT = 2.4;
export const DEGREE = Math.PI / 180;
export const ANGLE_LIMIT = 12 * DEGREE;
const GRAVITY = 9.8;
const POLE_MASS = 0.1;
const TOTAL_MASS = 1.1;
const HALF_LENGTH = 0.5;
const FORCE = 10;
const TRACK_FRICTION = 0.0005;
const HINGE_FRICTION = 0.000002;

/**
 * @param {Cart} cart
 * @param {number} push 1 to the right, −1 to the left; only a person may leave it at 0
 * @param {boolean} friction
 * @returns {Cart}
 */
export function advance([position, velocity, angle, spin], push, friction) {
  const [sine, cosine, moment] = [Math.sin(angle), Math.cos(angle), POLE_MASS * HALF_LENGTH];
  const drag = friction ? TRACK_FRICTION * Math.sign(velocity) : 0;
  const torque = GRAVITY * sine - (friction ? (HINGE_FRICTION * spin) / moment : 0);
  const thrust = (FORCE * push + moment * spin ** 2 * sine - drag) / TOTAL_MASS;
  const inertia = HALF_LENGTH * (4 / 3 - (POLE_MASS * cosine ** 2) / TOTAL_MASS);
  const turning = (torque - thrust * cosine) / inertia;
  const acceleration = thrust - (moment * turning * cosine) / TOTAL_MASS;
  return [
    position + STEP_SECONDS * velocity,
    velocity + STEP_SECONDS * acceleration,
    angle + STEP_SECONDS * spin,
    spin + STEP_SECONDS * turning,
  ];
}

/** @param {Cart} cart */
export function hasFailed([position, , angle]) {
  return Math.abs(position) > TRACK_LIMIT || Math.abs(angle) > ANGLE_LIMIT;
}
