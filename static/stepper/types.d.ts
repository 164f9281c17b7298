/** The trace of one search, which is plain JSON. playground/stepper/recorders.py writes it. */

export type Algorithm = "minimax" | "alpha-beta" | "expectimax" | "uct";

export interface Trace {
  version: 1;
  algorithm: Algorithm;
  /** A value is an example's number, a result from -1 to 1, or the points still to gain. */
  scale: "number" | "result" | "score";
  /** The root is first, and a parent comes before its children. Values are for the root's side. */
  nodes: TraceNode[];
  steps: Step[];
  /** For `loadBoard`. Without it, nodes are drawn as shapes. */
  board?: string;
  /** Who acts at the root. */
  seat?: number;
  side?: string | null;
  /** What was searched, and whether that is less than was asked for. */
  searched?: { depth?: number; width?: number; simulations?: number; is_reduced: boolean };
  /** The root, for a board on which to play on. Undoing keeps `kept` of the moves. */
  setup?: { view: any; legal: any; moves: string[]; kept: number | null };
}

export interface TraceNode {
  parent: number | null;
  /** Who acts there. At an end the game is over, and at a guess the search stops. */
  kind: "max" | "min" | "chance" | "end" | "guess";
  /** What led here. */
  move: string;
  probability?: number;
  view?: any;
  /** An example's number, and whether it is on show before the search looks at it. */
  value?: number;
  is_shown?: boolean;
  /** Marks the node: another program has found `actual` here, or with null never came. */
  differs?: { expected: number | null; actual: number | null };
}

export interface Step {
  kind:
    | "start"
    /** A node gets its value: from the rules or a guess, from its children, or by a cut-off. */
    | "leaf"
    | "value"
    | "cut"
    /** UCT's phases, all four at once, and its move. */
    | "select"
    | "expand"
    | "play out"
    | "back up"
    | "simulation"
    | "choice";
  node: number;
  /** In UCT, a playout's: 1 for a win, 0.5 for a draw and 0 for a loss, or its points. */
  value?: number;
  /** After a cut-off here or below, the true value may lie further out. */
  bound?: "at least" | "at most";
  /** The child that is chosen. */
  best?: number;
  skipped?: number[];
  /** Alpha-beta: the parent's value so far, and the bounds, with null for infinity. */
  so_far?: number;
  alpha?: number | null;
  beta?: number | null;
  simulation?: number;
  /** Each choice on the way down, with its mean for whoever chooses plus its bonus. */
  bounds?: [node: number, bound: number][];
  /** A playout's number of moves, and its last board or node. */
  length?: number;
  view?: any;
  end?: number;
  /** From the new node up to the root. */
  counts?: [node: number, visits: number, total: number][];
}

/** The fields of playground/stepper/options.py. */
export type Options = Record<string, any>;
