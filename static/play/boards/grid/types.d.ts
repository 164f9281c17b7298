/** What a game on a grid tells the board that they all share. */

import type { Child } from "../../../common/dom.js";
import type { BoardGame, View as AnyView } from "../types.js";

export interface View extends AnyView {
  rows: number;
  columns: number;
  /** Row by row from the top left, as seat 0 sees it. "." is empty. */
  cells: string;
  last: string | null;
}

export interface Point {
  x: number;
  y: number;
}

/** A cell or a place in a hand. Its row and column are the screen's, which the arrow keys follow. */
export interface Spot extends Point {
  name: string;
  row: number;
  column: number;
}

/** Neighbouring cells are 100 units apart. */
export interface Layout {
  box: { x: number; y: number; width: number; height: number };
  /** In the order of `View.cells`. */
  cells: Spot[];
  /** The cells and the hands, by name. */
  spots: Map<string, Spot>;
  /** Where the spot of this name is. */
  at(name: string): Spot;
}

export interface Question {
  title: string;
  text: string;
  answer: string;
}

/** All that is particular to one game. Its board.js exports `describeGrid` of this. */
export interface GridGame<Own extends View = any>
  extends Pick<BoardGame<Own>, "materialText" | "endings" | "endingText"> {
  /** The game's name, which its styles are under. */
  name: string;
  /** What screen readers call the board. */
  title: string;
  /** Width over height, unless the board is square. */
  shape?: number;
  /** For each seat, a class that sets the colour `--piece`, unless Black moves first. */
  seatClasses?: string[];
  /** A position that makes a good picture. */
  sample: Partial<Own>;
  /** By seat, the piece that a move places. Without them, pieces move and the board can turn. */
  stones?: string | string[];
  /** Whether a stone falls down its column into its cell. */
  falls?: boolean;
  /** Whether the last stone's cell is tinted, where a dot would hide what stands on it. */
  framesLast?: boolean;
  /** Whether actions with the same cells are a pawn's promotions, which show as pieces. */
  promotes?: boolean;
  /** The spots of an action to come, in a notation of the game's own. */
  pathOf?(action: string, view: Own): string[];
  /** In such a game, the spots of the action that led to the position. */
  lastPath?(view: Own): string[];
  /** The spot that a tap on this one stands for, such as the free cell of its column. */
  spotMeant?(spot: string, view: Own): string;
  /** Whether to dot the cells where a stone may go, because the rules allow few. */
  dotsChoices?: boolean;
  /** `bottom` is the seat that the board faces. */
  layOut(view: Own, bottom: number): Layout;
  drawGround(layout: Layout, view: Own): Child[];
  /** The part of the board that the pieces pass behind. */
  drawFront?(layout: Layout, view: Own): Child[];
  /** What shows where a stone is about to go, besides its ghost. */
  drawAimed?(spot: Spot, layout: Layout): Child;
  /** Around the origin. */
  drawPiece(piece: string, bottom: number): SVGElement;
  /** By the letters of `View.cells`, unless these are b and w for stones. */
  pieceNames?: Record<string, string>;
  /** The pieces beside the board, by spot. */
  held?(view: Own): [string, string][];
  /** What lies under the pieces, such as a check. */
  drawUnder?(view: Own, layout: Layout): Child[];
  /** What lies over them, such as a winning chain. */
  drawOver?(view: Own, layout: Layout): Child[];
  /** The same in words, for screen readers. They are told of a check anyway. */
  remark?(view: Own): string;
  /** What whoever is to move should know. */
  prompt?(view: Own, actions: string[]): string;
  /** What to ask before an action that may be regretted. */
  warning?(view: Own, action: string): Question | null;
  /** An action that names no cell, and whose button is always on show. */
  standingAction?: string;
  /** One that plays itself when it is the only one. */
  forcedAction?: string;
}
