/** KLENT's update in a zero-sum matrix game. Tests hold it to tests/agents/klent/matrix.py. */

/**
 * @typedef {object} Setting
 * @property {number[][]} payoffs to the row player
 * @property {number[][]} start the row player's policy, then the column player's
 * @property {number} alpha
 * @property {number} beta
 */

// A probability that has underflowed still needs a logit.
const LEAST_PROBABILITY = 1e-300;
const SQUARINGS = 50;
const AT_REST = 1e-4;

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/**
 * @param {number[][]} matrix
 * @param {number[]} vector
 */
const times = (matrix, vector) => matrix.map((row) => sum(row.map((v, at) => v * vector[at])));

/** @param {number[][]} matrix */
const transposed = (matrix) => matrix[0].map((_, at) => matrix.map((row) => row[at]));

/** @param {number[][]} matrix */
const trace = (matrix) => sum(matrix.map((row, at) => row[at]));

/**
 * ‖R‖²/4. Squaring RRᵀ again and again leaves only the direction of its largest eigenvalue,
 * and unlike a power iteration needs no lucky first vector.
 * @param {number[][]} payoffs
 */
export function threshold(payoffs) {
  const gram = payoffs.map((row) => times(payoffs, row));
  if (!trace(gram)) return 0;
  let power = gram;
  for (let done = 0; done < SQUARINGS; done += 1) {
    const squared = power.map((row, _, whole) => times(whole, row));
    power = squared.map((row) => row.map((value) => value / trace(squared)));
  }
  return trace(power.map((row) => times(gram, row))) / 4;
}

/**
 * @param {number[]} policy
 * @param {number[]} values
 * @param {Setting} setting
 */
function improved(policy, values, { alpha, beta }) {
  const logits = policy.map((each) => Math.log(Math.max(each, LEAST_PROBABILITY)));
  const scores = values.map((value, at) => (value + beta * logits[at]) / (alpha + beta));
  const weights = scores.map((score) => Math.exp(score - Math.max(...scores)));
  return weights.map((weight) => weight / sum(weights));
}

/**
 * Both policies, at the start and after each step. α + β must be above 0.
 * @param {Setting} setting
 * @param {number} steps
 */
export function orbit(setting, steps) {
  const { payoffs, start } = setting;
  const losses = transposed(payoffs).map((row) => row.map((payoff) => -payoff));
  const path = [start];
  while (path.length <= steps) {
    const [x, y] = path[path.length - 1];
    path.push([improved(x, times(payoffs, y), setting), improved(y, times(losses, x), setting)]);
  }
  return path;
}

/**
 * The step from which the policies stay put, or null if they move in the orbit's second half.
 * @param {number[][][]} path
 */
export function settlingStep(path) {
  const end = path[path.length - 1].flat();
  const isAway = path.map((both) => both.flat().some((p, at) => Math.abs(p - end[at]) > AT_REST));
  const step = isAway.lastIndexOf(true) + 1;
  return step < path.length / 2 ? step : null;
}
