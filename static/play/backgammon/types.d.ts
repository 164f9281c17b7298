/** What the server says about backgammon. Pairs are indexed by seat. */

import type * as live from "../../live/protocol.js";

/** For each seat, 26 counts in its own numbering: borne off, points 1 to 24, the bar. */
export type Sides = number[][];

/** One checker moved by one die. */
export type Hop = [origin: number, target: number, ...rest: unknown[]];

export interface GameResult {
  winner: number;
  points: number;
  size: number;
  ending: "bearoff" | "pass" | "resignation";
}

export interface View {
  phase: "opening" | "roll" | "dice" | "move" | "doubled" | "beavered" | "resigned" | "over";
  sides: Sides;
  pips: number[];
  turn: number;
  dice: number[] | null;
  cube: number | null;
  cube_owner: number | null;
  score: number[];
  length: number;
  crawford: boolean;
  game: number;
  resignation: number | null;
  last_play: Hop[] | null;
  result: GameResult | null;
}

export type Edge = [origin: number, target: number, die: number, next: number];

export interface Legal {
  actions: string[];
  /** A turn starts at the last node and is complete at node 0. */
  steps: Edge[][] | null;
}

export interface Chances {
  win: number;
  win_gammon: number;
  win_backgammon: number;
  lose_gammon: number;
  lose_backgammon: number;
}

export interface PlayDetails {
  play: string;
  steps: Hop[];
  chances: Chances;
  cubeless: number;
}

export interface CubeDetails {
  no_double: number;
  double_take: number;
  double_pass: number;
  chances: Chances;
  verdict:
    "no_double" | "double_take" | "double_pass" | "too_good" | "no_double_beaver" | "double_beaver";
}

/** Draws over the board, again whenever its size changes or a checker moves. */
export type Annotation = (layout: import("./layout.js").Layout, sides: Sides) => SVGElement[];

/** A tap, or a drag to `target`, that was no legal move. */
export interface Refusal {
  origin: number;
  target: number | null;
  turn: import("./turn.js").Turn;
}

export interface BoardOptions {
  /** The seat at the bottom. */
  seat: number;
  /** Whether the home boards are on the left. */
  mirrored: boolean;
  /** The seat whose point numbers show, or null for the seat on turn. */
  numbering: number | null;
  /** Milliseconds for one checker's move. */
  tempo: number;
  /** Whether to draw the way home of the seat whose point numbers show. */
  direction?: boolean;
  /** Whether the buttons, the cube and the first move explain themselves. */
  guide?: boolean;
  autoRoll: boolean;
  autoForced: boolean;
  autoBearOff: boolean;
  /** Whether a roll that cannot be played ends the turn by itself. */
  autoPass: boolean;
}

export type Frame = live.Frame<View, Legal>;
export type Step = live.Step<View>;
export type Analysis = live.Analysis<View>;
