/** The home page's board, which plays the first moves of a game. */

import { byId } from "../../common/dom.js";
import { prefersReducedMotion, sleep } from "../../common/motion.js";
import { mount } from "./board.js";
import { BAR, moved } from "./position.js";

/** @import { Hop, View } from "./types.js" */

/** @type {[number[], ...Hop[]][]} Each turn's dice, then its play. */
const TURNS = [
  [
    [3, 1],
    [8, 5],
    [6, 5],
  ],
  [
    [6, 4],
    [24, 18],
    [13, 9],
  ],
  [
    [6, 1],
    [13, 7],
    [8, 7],
  ],
  [
    [4, 3],
    [25, 21],
    [24, 21],
  ],
  [
    [5, 3],
    [24, 21],
    [21, 16],
  ],
  [
    [4, 2],
    [25, 21],
    [13, 11],
  ],
];
const ROUNDS = 3;

/** @type {Record<number, number>} */
const STACKS = { 6: 5, 8: 3, 13: 5, 24: 2 };
const side = Array.from({ length: BAR + 1 }, (_, place) => STACKS[place] ?? 0);
/** @type {View} */
const START = {
  phase: "move",
  sides: [side, side],
  pips: [],
  turn: 0,
  dice: TURNS[0][0],
  cube: 1,
  cube_owner: null,
  score: [],
  length: 0,
  crawford: false,
  game: 1,
  resignation: null,
  last_play: null,
  result: null,
};

const board = mount(byId("backgammon-demo"));

/** @param {number} game */
async function playRound(game) {
  let view = { ...START, game };
  for (const [dice, ...hops] of TURNS) {
    await board.animate({ ...view, phase: "move", dice, last_play: null });
    board.sketch(hops);
    await sleep(1100);
    const sides = moved(view.sides, view.turn, hops);
    view = { ...view, phase: "roll", sides, turn: 1 - view.turn, dice: null, last_play: hops };
    await board.animate(view);
    await sleep(500);
  }
}

board.configure({ numbering: 0, tempo: 450 });
const rounds = prefersReducedMotion() ? 0 : ROUNDS;
for (let game = 1; game <= rounds; game += 1) await playRound(game);
const [, ...firstPlay] = TURNS[0];
board.show(START);
board.sketch(firstPlay);
