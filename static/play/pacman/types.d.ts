/** What the server says about Pac-Man; see docs/live-games.md. */

import type { Frame } from "../../live/protocol.js";

export type { Direction } from "../../common/input.js";
export type Point = [x: number, y: number];

export interface Picture {
  /** x, y, and the neighbours up, right, down and left, or -1. */
  nodes: number[][];
  pills: number[];
  power_pills: number;
  start: number;
  door: number;
  lair: [left: number, top: number, right: number, bottom: number];
}

export interface Place {
  node: number;
  heading: number;
  lag: number;
}

export interface GhostView extends Place {
  edible?: number;
  lair?: number;
  eyes?: boolean;
}

export interface View {
  tick: number;
  level: number;
  maze: number;
  score: number;
  lives: number;
  pills: string;
  pacman: Place & { speed: number };
  ghosts: GhostView[];
  fruit: (Place & { points: number }) | null;
  events: string[];
  ending: View | null;
}

export type Tactic = "survival" | "pill" | "ghost";
export type Rewards = Record<Tactic, number>;

export interface Tree {
  edges: [parent: number, direction: number, visits: number, survival: number][];
  path: number[];
  tactic: Tactic;
}

export interface Search extends Tree {
  tick: number;
  simulations: number;
  milliseconds: number;
  shared: boolean;
  options: (Rewards & { action: string })[];
}

export interface NodeFacts {
  direction: number;
  visits: number;
  value: number;
}

export interface Choice {
  chosen: number;
  options: (NodeFacts & { node: number; bonus: number | null })[];
}

export interface Lesson {
  id: string;
  /** Where the host is, for viewers to follow. */
  stage: number;
  before: Tree;
  after: Tree;
  selection: Choice[];
  expansion: { added: number[]; leaf: number };
  playout: { trail: number[][]; tree_ticks: number; retried: boolean; ending: string };
  rewards: Rewards;
  backup: { node: number; before: NodeFacts | null; after: NodeFacts }[];
}

export interface PacmanFrame extends Frame<View> {
  /** What a bot gave each input, best first. */
  weighed?: Record<string, number>;
  phase: "ready" | "playing" | "dying" | "cleared";
  epoch: number;
  steered: number;
  views: View[];
  search?: Search | null;
  lesson?: Lesson | null;
  tuning?: Record<string, number | boolean>;
}

export type Connection = import("../../live/connection.js").Connection<PacmanFrame>;

export interface Figure {
  at: Point;
  heading: number;
}

export interface GhostFigure extends Figure {
  look: "hunting" | "edible" | "recovering" | "eyes";
  inLair?: boolean;
  /** Below 1 in a lair that has too little room. */
  scale?: number;
}

/** The server's answer about a maze file. `rows` is null unless the file is a drawing. */
export interface Verdict {
  text: string;
  rows: string[] | null;
  picture?: Picture;
  error?: string;
  line?: number;
  column?: number;
  squares?: Point[];
}
