/** What the server says of a one-file game; playground/play/boards/files/descriptor.py writes it. */

import type { View as GridView } from "../grid/types.js";

export interface View extends GridView {
  /** The cells of a winning line, by their index. */
  line?: number[];
  /** The rest of the game's own view, each value after its name. */
  facts?: [string, unknown][];
  scores?: number[];
  /** Who took the action `last`; -1 is chance. */
  last_actor?: number;
}

/** How actions name places: cells, or whole columns. */
export interface Notation {
  /** Finds the places in an action. Its groups, joined by commas, are a place's name. */
  pattern: string;
  /** By cell, or by column. */
  names: string[];
  by_column: boolean;
  /** The labels of the columns and of the rows. */
  across: string[];
  down: string[];
}

export interface Grid {
  rows: number;
  columns: number;
  notation: Notation | null;
  /** The end at which a column fills. */
  fills_from: "top" | "bottom" | null;
  /** Whether some actions lead from one cell to another. */
  has_steps: boolean;
  /** Whether only some of the empty cells may be played. */
  is_restricted: boolean;
  /** By seat, the piece that it places, or "". */
  stones: string[];
  /** By piece, the seat that it belongs to. */
  owners: Record<string, number>;
}

/** Pictures are SVG without its root, 100 units wide around the origin. */
export interface Art {
  pieces: Record<string, string>;
  cell: string;
  dark_cell: string;
  front: string;
  frame: string;
  colors: string[];
  /** Whether the second seat sees the board from its own end. */
  turns: boolean;
}

export interface Look {
  name: string;
  title: string;
  sides: string[];
  art: Art;
  grid: Grid | null;
  /** Whether scores say more than who has won. */
  has_scores: boolean;
  alternates: boolean;
  /** Whether the board needs room for facts or buttons. */
  has_extras: boolean;
  sample: View;
}
