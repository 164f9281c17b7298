import type { Frame } from "../../live/protocol.js";

export type { Direction } from "../../common/input.js";

/** What a board draws. Cells go row by row, with 0 for an empty one. */
export interface Position {
  cells: number[];
  last?: { action: string | null };
}

export interface View extends Position {
  size: number;
  score: number;
  moves: number;
  best: number;
  can_undo: boolean;
  stuck: boolean;
  over: boolean;
}

export type GameFrame = Frame<View, { actions: string[] }>;
export type Connection = import("../../live/connection.js").Connection<GameFrame>;
