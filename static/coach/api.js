/** Questions to the coach about a position. */

import { fetchJson } from "../common/fetch-json.js";

/** @import { Judged, Position } from "./types.js" */

/** The deepest search that the coach answers at once. */
export const PLIES = 3;

/**
 * An XGID cannot say that a game has no cube.
 * @param {{id: string, view?: Position["view"]}} position
 * @param {Record<string, string | number | undefined>} [more]
 */
export function question({ id, view }, more = {}) {
  const fields = { id, cubeless: view?.cube === null ? 1 : undefined, ...more };
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
}

/**
 * @param {"position" | "evaluation" | "explanation" | "replies" | "window" | "scores" | "race"}
 *   route
 * @param {Parameters<typeof question>} asked
 */
export function ask(route, ...asked) {
  return fetchJson(`/coach/${route}?${question(...asked)}`);
}

/**
 * @param {Position} position
 * @param {string} [action] to be judged beside the best
 * @param {number} [plies]
 * @returns {Promise<Judged>}
 */
export async function evaluate(position, action, plies) {
  const verdict = await ask("evaluation", position, { action, plies });
  return { id: position.id, view: position.view, ...verdict, unplayed: !action };
}

/**
 * The analysis board's address, with the ID left readable.
 * @param {Parameters<typeof question>[0]} position
 * @param {Record<string, string | undefined>} [more]
 */
export function boardAddress(position, more) {
  const query = String(question(position, more));
  return `/coach/board?${query.replaceAll("%3A", ":").replaceAll("%3D", "=")}`;
}
