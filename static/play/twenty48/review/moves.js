/** Fetches a game's judged moves, and finds those that cost most. */

import { fetchJson } from "../../../common/fetch-json.js";
import { sleep } from "../../../common/motion.js";

/** @import { Direction } from "../types.js" */

/**
 * As in playground/play/twenty48/review/judging.py.
 * @typedef {object} Move
 * @property {number} number
 * @property {number[]} cells
 * @property {number} score
 * @property {Direction} played
 * @property {Record<Direction, number>} dangers of the legal directions, the least first
 * @property {"blunder" | "error" | "inaccuracy"} [grade]
 * @property {string} [reason]
 */

const [TOO_FAST, BUSY, RETRY_MILLISECONDS] = [429, 503, 1500];
const MOST_LISTED = 8;

/** @param {Move} move */
export const rankedDirections = ({ dangers }) => /** @type {Direction[]} */ (Object.keys(dangers));

/** @param {Move} move */
export const costOf = ({ dangers, played }) => dangers[played] - Math.min(...Object.values(dangers));

/**
 * A whole class may ask at once, so a busy server is asked again.
 * @param {string} url
 * @returns {Promise<Move[]>}
 */
async function fetchStretch(url) {
  for (;;) {
    try {
      return await fetchJson(url);
    } catch (error) {
      if (!(error instanceof Error && [TOO_FAST, BUSY].includes(Number(error.cause)))) throw error;
      await sleep(RETRY_MILLISECONDS * (1 + Math.random()));
    }
  }
}

/**
 * The moves that stood, in order: one that follows an undo replaces the undone one.
 * @param {string} url
 * @param {{starts: number[], moves: number}} extent
 * @param {(share: number) => void} report
 */
export async function fetchMoves(url, { starts, moves }, report) {
  /** @type {Map<number, Move>} */
  const found = new Map();
  for (const [done, start] of starts.entries()) {
    for (const move of await fetchStretch(`${url}?start=${start}`)) found.set(move.number, move);
    report((done + 1) / starts.length);
  }
  return [...found.values()].filter(({ number }) => number <= moves).sort((a, b) => a.number - b.number);
}

/** @param {Move[]} moves */
export function costliest(moves) {
  const graded = moves.filter(({ grade }) => grade);
  return graded.sort((one, other) => costOf(other) - costOf(one)).slice(0, MOST_LISTED);
}
