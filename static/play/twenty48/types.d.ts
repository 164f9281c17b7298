import type { Decision, Frame, Player } from "../../live/protocol.js";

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

export interface Tally {
  games: number;
  mean: number;
  margin: number | null;
  wins: number;
  hurried: number;
  skipped: number;
  largest_tiles: [number, number][];
  best: { round: number; score: number; tile: number; moves: number; kept: boolean }[];
}

export interface Chart {
  stride: number;
  scores: number[];
  end: [number, number];
  tally: Tally;
}

export interface Lane {
  view: View;
  decision: Decision | null;
}

export interface ShowFrame extends Frame {
  round: number;
  seed: string;
  restarts: boolean;
  hurried: boolean;
  players: (Player & Lane)[];
  charts?: Chart[];
}
