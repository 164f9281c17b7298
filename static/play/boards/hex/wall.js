/** Hex on a class's wall; see live/tile.d.ts. */

import { tilesOf } from "../grid/wall.js";
import { mount } from "./board.js";

export { scoresOf } from "../scores.js";

export const SHAPE = 1.55;
export const SEAT_CLASSES = ["grid-b", "grid-w"];
export const mountTile = tilesOf(mount);
