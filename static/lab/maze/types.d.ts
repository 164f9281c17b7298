/** playground/lab/maze.py checks these, and fills in the defaults. */
export interface Options {
  preset: string;
  edit: boolean;
  /** Of . for floor, # for a wall, P for the start, o for a pill and G for a ghost. */
  rows: string[];
  step: number;
  pill: number;
  ghost: number;
  learner: "q-learning" | "sarsa" | "both";
  rate: number;
  exploration: number;
  discount: number;
}

/** One move, and what was learned from it. Moves are 0 to 3: up, right, down, left. */
export interface Update {
  square: number;
  move: number;
  after: number;
  explored: boolean;
  reward: number;
  toCome: number;
  old: number;
  value: number;
}

/** What is drawn over a maze. */
export interface Scene {
  /** For each square, its value, or null for none. */
  values: (number | null)[];
  /** For each square, the moves that get an arrow. */
  arrows: number[][];
  /** For each square, a number for each move, to be shown in place of its value. */
  moveValues?: Map<number, number>[];
  pacman?: { square: number; heading: number };
  route?: number[];
  /** The move whose number has just been corrected. */
  corrected?: Pick<Update, "square" | "move" | "value"> | null;
}
