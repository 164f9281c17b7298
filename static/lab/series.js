/** From runs' points to the lines of a chart. */

/** @import { Series } from "../common/chart.js" */
/** @import { Curve, Summary } from "./types.js" */

/**
 * Across, the value, and its margin if it has one.
 * @param {Summary} run
 * @param {string} across
 * @param {string} metric
 */
function pointsOf({ points }, across, metric) {
  return (points[metric] ?? []).flatMap((value, at) =>
    value === null ? [] : [[points[across][at] ?? 0, value, points[`${metric}_margin`]?.[at] ?? 0]],
  );
}

/**
 * Between two points, or null beyond the ends.
 * @param {number[][]} points
 * @param {number} x
 */
function valueAt(points, x) {
  const next = points.findIndex(([across]) => across >= x);
  if (next <= 0) return points[0]?.[0] === x ? points[0][1] : null;
  const [[x0, y0], [x1, y1]] = [points[next - 1], points[next]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/**
 * One run with its 95% interval as the band.
 * @param {Summary} run
 * @param {string} across
 * @param {Curve} curve
 * @returns {Omit<Series, "label">}
 */
export function withInterval(run, across, { metric, share }) {
  const points = pointsOf(run, across, metric);
  const possible = (/** @type {number} */ y) => (share ? Math.min(Math.max(y, 0), 1) : y);
  const band = points.map(([x, y, margin]) => [x, possible(y - margin), possible(y + margin)]);
  return { points: points.map(([x, value]) => [x, value]), band };
}

/**
 * On a logarithmic axis the geometric mean, or else one lucky seed would carry the line.
 * @param {number[]} values
 * @param {boolean} logarithmic
 * @returns {number}
 */
function meanOf(values, logarithmic) {
  if (logarithmic && values.length > 1) return Math.exp(meanOf(values.map(Math.log), false));
  return values.reduce((sum, value) => sum + value) / values.length;
}

/**
 * The mean of the runs that have come so far, in a band from the worst to the best. A run that
 * is done keeps its last value: those that end early may be the good ones. Where all have the same
 * share, as at a clean sweep, that is no certainty, and the band is one run's interval.
 * @param {Summary[]} runs
 * @param {string} across
 * @param {Curve} curve
 * @returns {Omit<Series, "label">}
 */
function averaged(runs, across, { metric, logarithmic, share }) {
  const lines = runs.map((run) => pointsOf(run, across, metric));
  const reach = (/** @type {number[][]} */ line) => line.at(-1)?.[0] ?? -1;
  const furthest = lines.reduce((one, other) => (reach(other) > reach(one) ? other : one));
  const columns = furthest.map(([x, own, margin]) => {
    const others = lines.flatMap((line, at) => {
      if (line === furthest) return [];
      const hasEnded = runs[at].state === "done" && x > reach(line);
      return (hasEnded ? line.at(-1)?.[1] : valueAt(line, x)) ?? [];
    });
    return { x, margin, values: [own, ...others] };
  });
  const band = columns.map(({ x, margin, values }) => {
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const isAlike = share && low === high && values.length > 1;
    return isAlike ? [x, Math.max(0, low - margin), Math.min(1, high + margin)] : [x, low, high];
  });
  return {
    points: columns.map(({ x, values }) => [x, meanOf(values, logarithmic)]),
    band: runs.length > 1 ? band : undefined,
  };
}

/**
 * A line for each group. Runs that diverged stop at the others' height, or they would flatten them.
 * @param {Summary[][]} groups
 * @param {string} across
 * @param {Curve} curve
 */
export function overlaid(groups, across, curve) {
  const { metric } = curve;
  const sound = groups.flat().filter(({ state }) => state !== "failed");
  const heights = sound.flatMap(({ points }) => points[metric] ?? []).map(Number);
  const ceiling = Math.max(0, ...heights) || Infinity;
  /** @param {Summary} run */
  function capped(run) {
    const values = run.points[metric]?.map((value) => value && Math.min(value, ceiling));
    return { ...run, points: { ...run.points, [metric]: values } };
  }
  return groups.map((runs) => averaged(runs.map(capped), across, curve));
}
