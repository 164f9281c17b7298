/** The home page's board, which merges its way up to 2048. */

import { byId } from "../../common/dom.js";
import { prefersReducedMotion, sleep } from "../../common/motion.js";
import { mount } from "./board.js";
import { slide } from "./slide.js";

/** @import { Direction } from "./types.js" */

const START = [0, 2, 0, 0, 4, 2, 0, 4, 16, 16, 32, 64, 1024, 512, 256, 128];
/** @type {Direction[]} */
const MOVES = ["E", "E", "E", "S", "W", "W", "W"];
const ROUNDS = 4;

const board = mount(byId("twenty48-demo"));
board.show({ cells: START });
for (let round = 0; round < ROUNDS && !prefersReducedMotion(); round += 1) {
  let cells = START;
  for (const action of MOVES) {
    board.point(action);
    await sleep(800);
    cells = [...(slide(cells, action)?.cells ?? cells)];
    cells[cells.indexOf(0)] = 2;
    board.animate({ cells, last: { action } }, 170);
  }
  board.point(null);
  await sleep(2200);
  board.show({ cells: START });
}
