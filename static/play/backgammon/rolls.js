/** Works out a game's rolls again from its seed. */

import { pick } from "../../live/chance.js";

/** @typedef {{key: string, played: string, due: string}} Roll */

const FACES = [1, 2, 3, 4, 5, 6];
const THROWS = FACES.flatMap((first) => FACES.map((second) => `${first}-${second}`));
const OPENINGS = THROWS.filter((dice) => dice[0] !== dice[2]);

/**
 * The keys are counted here, since a server that named them could choose among the draws.
 * @param {string} seed
 * @param {string[]} actions the whole log
 * @param {{game: number, turn: number}} start the view before it
 * @returns {Roll[]}
 */
export function rollsOf(seed, actions, { game, turn }) {
  let counts = [0, 0];
  return actions.flatMap((action) => {
    const [verb, played] = action.split(" ");
    if (verb === "opening") {
      [game, turn, counts] = [game + 1, Number(played[2] > played[0]), [0, 0]];
      const key = `opening:${game}:0:0`;
      return { key, played, due: pick(seed, key, OPENINGS) };
    }
    if (verb === "dice") {
      const key = `dice:${game}:${turn}:${counts[turn]}`;
      counts[turn] += 1;
      return { key, played, due: pick(seed, key, THROWS) };
    }
    if (verb === "move") turn = 1 - turn;
    return [];
  });
}
