import type { Connection as AnyConnection } from "../../live/connection.js";
import type { Decision, Frame } from "../../live/protocol.js";

export type Direction = "N" | "E" | "S" | "W";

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

export type Connection = AnyConnection<View, { actions: string[] }>;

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

export interface ShowFrame extends Pick<Frame, "seq" | "paused" | "pace"> {
  round: number;
  seed: string;
  restarts: boolean;
  hurried: boolean;
  players: { name: string; view: View; decision: Decision | null }[];
  charts?: Chart[];
}
