import type { Decision, Frame, Player } from "../../../live/protocol.js";
import type { View } from "../types.js";

export interface Config {
  size: number;
  spawn: string;
  /** For each bot, whether the setting of its thinking applies to it. */
  searches: boolean[];
  /** Whether the bot whose figures are shown uses little of its time on a safe board. */
  spares_time: boolean;
  settings: string[];
  strength: Record<string, Strength>;
}

export interface Strength {
  games: number;
  mean: number;
  margin: number;
  reached: Record<string, number>;
}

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

export interface Effort {
  moves: number;
  plies: number;
  deepest: number;
  positions: number;
  seconds: number;
  overruled: number;
  games: number;
  points: number;
}

export interface Moment {
  kind: "merge" | "escape" | "end";
  value: number;
  move: number;
  cells: number[];
  score: number;
  steps: string;
}

export interface Story {
  start: number;
  stride: number;
  dangers: number[];
  moments: Moment[];
  earlier_end: Moment | null;
}

export interface Chart {
  start: number;
  stride: number;
  scores: number[];
  end: [number, number];
  tally: Tally;
  efforts: Record<string, Effort>;
  story: Story | null;
}

export interface Outlook {
  milestone: number;
  /** The larger tiles beside which it is to be made. */
  beside: number[];
  chance: number;
  danger: number;
}

/** A position of the game or of a replayed moment. */
export type Shown = Pick<View, "cells" | "last" | "score" | "moves" | "over">;

export interface Lane {
  view: View;
  decision: Decision | null;
  outlook: Outlook | null;
  practice: boolean;
}

export interface ShowFrame extends Frame {
  round: number;
  seed: string;
  restarts: boolean;
  thinking: string;
  by_hand: boolean;
  skipping_to: number | null;
  endgames: number[] | null;
  hurried: boolean;
  players: (Player & Lane)[];
  charts?: Chart[];
}

export type Connection = import("../../../live/connection.js").Connection<ShowFrame>;
