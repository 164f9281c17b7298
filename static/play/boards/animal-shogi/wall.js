/** Animal shogi on a class's wall; see live/tile.d.ts. */

import { tilesOf } from "../grid/wall.js";
import { mount } from "./board.js";

export { scoresOf } from "../scores.js";

export const SHAPE = 1.2;
export const SEAT_CLASSES = ["shogi-day", "shogi-night"];
export const mountTile = tilesOf(mount);
