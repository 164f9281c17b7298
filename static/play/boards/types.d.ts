/** What the pages of every board game share, and what each game's board.js exports. */

import type { BoardDescriptor } from "../../live/board.js";
import type { Board as LiveBoard, TwoPlayerPage } from "../../live/two-player.js";

export interface View {
  /** The seat to act, -1 for chance, and null at the end. */
  turn: number | null;
  plies: number;
  ending: { winner: number | null; reason: string } | null;
  /** Whether the king or the lion of whoever is to move is attacked. */
  check?: boolean;
}

export interface Legal {
  actions: string[];
}

export interface Board<Own extends View = any> extends LiveBoard<Own, Legal> {
  /** Draws a line of play from the position on show, until the next one is shown. */
  sketch(actions: string[]): void;
  /** Puts this seat at the bottom. */
  face(seat: number): void;
}

export type Mode = "policy" | "q" | "value";

/** A move as a network sees it. A search gives only its value. */
export interface RatedMove {
  action: string;
  value?: number;
  details: { policy: number; q: number; visits?: number };
}

/** The board of a game on a grid. */
export interface GridBoard<Own extends View = any> extends Board<Own> {
  /**
   * Draws the moves' policy, Q or value until the next position is shown, or with null nothing.
   * They are moves in `view`, by default the one on show.
   */
  overlay(candidates: RatedMove[] | null, mode: Mode, view?: Own): void;
}

/** The default export of a board game's board.js. */
export interface BoardGame<Own extends View = any> extends BoardDescriptor {
  seatClasses: string[];
  /** Whether seats may move twice in a row, or chance between them. */
  isIrregular?: boolean;
  /** Whether each seat has an end of the board. */
  canTurn: boolean;
  /** An action that names no cell, and whose button is always on show. */
  standingAction?: string;
  /** A position that makes a good picture. */
  sample: Partial<Own>;
  mount(element: HTMLElement, send?: (action: string) => void): Board<Own>;
  /** What a seat has on the board, in a few words. */
  materialText(view: Own, seat: number): string;
  /** Why a game has ended, by the ending's reason. */
  endings?: Record<string, string>;
  /** The same, where the words depend on the position. */
  endingText?(reason: string, view: Own): string;
  /** Whether these actions are captures that the rules force. */
  mustCapture?(legal: Legal): boolean;
  /** A feature that the agent weighs, in a few words. */
  termText?(name: string): string;
}

export type Page = TwoPlayerPage<View, Legal, Board>;
