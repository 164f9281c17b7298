/** playground/lab/matchbox.py writes these. */

/** The cells that it touches, the next position, and the symmetry in which that is then seen. */
export type Move = [path: number[], to: number, symmetry: number];
export type Position = [cells: string, actor: number | null, winner: number | null, line: number[], moves: Move[]];
export type Result = "win" | "draw" | "loss";

export interface Rule extends Record<Result, number> {
  new_beads: number[];
  last_move_only: boolean;
  refills: boolean;
  most_beads: number;
  kept_results: number;
}

export interface Graph {
  positions: Position[];
  /** For each cell, the place that it goes to. */
  symmetries: number[][];
  paths: Record<string, number[]>;
  rule: Rule;
}

/** All that a machine has learned, and how its games went. */
export interface Memory {
  version: number;
  boxes: Record<string, number[]>;
  games: number;
  results: string;
}

/** A position, with the place on the board of each of its cells. */
export interface Seen {
  position: number;
  order: number[];
}
