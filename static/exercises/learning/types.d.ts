/** What the learning exercises in playground/exercises/course/ draw, and what their drivers answer. */

import type { Cart } from "../../lab/pole/physics.js";

export type Move = "up" | "right" | "down" | "left";

export interface Drawing {
  /** Lines of Python that say what the code was given. */
  inputs: string[];
  /** The first that differs. Null after a crash. */
  wrong: { entry: string; expected: number | string; actual: number | string } | null;
}

export interface MazeDrawing extends Drawing {
  rows: string[];
  values?: [square: number, value: number][];
  q?: [square: number, byMove: number[]][];
  route?: number[];
  square: number | null;
  move?: Move | null;
}

export interface TuplesDrawing extends Drawing {
  /** The cells of each. */
  tuples: number[][];
  boards: { label: string; cells: number[]; entries: [entry: string, weight: number][] }[];
}

export interface PoleDrawing extends Drawing {
  /** Each with the cart after it. */
  steps: { cart: Cart; box: number; push: number; after: number; done: boolean }[];
  box: number | null;
}

export interface MazeFrame {
  values: [square: number, value: number][];
  arrows: [square: number, move: Move][];
  route: number[];
  /** Of sweeps or walks. */
  count: number;
  is_over: boolean;
  walk?: number[];
  change?: number;
  guess?: number;
  mean?: number;
}

export interface TuplesFrame {
  scores: number[];
  cells: number[];
  score: number;
}

export interface PoleFrame {
  lengths: number[];
  weights: Record<"actor" | "critic", number[]>;
  stands: boolean;
  is_over: boolean;
}
