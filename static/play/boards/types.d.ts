/** What the pages of every board game share, and what each game's board.js exports. */

import type { Connection } from "../../live/connection.js";
import type { Board as LiveBoard, Presenter } from "../../live/presenter.js";
import type { StepLog } from "../../live/step-log.js";

export interface View {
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
  /** Whether the board used this key. */
  press(key: string): boolean;
}

export type Mode = "policy" | "q";

/** A move as a network sees it. */
export interface Weighed {
  action: string;
  details: { policy: number; q: number; visits?: number };
}

/** The board of Othello, Hex, Go, Animal shogi or Gardner chess. */
export interface GridBoard<Own extends View = any> extends Board<Own> {
  /**
   * Draws the moves' policy or Q until the next position is shown, or with null nothing.
   * They are the moves of `seat`, by default the one to move.
   */
  overlay(candidates: Weighed[] | null, mode: Mode, seat?: number): void;
}

export interface BoardModule<Own extends View = any> {
  /** A position that makes a good picture. */
  SAMPLE: Own;
  mount(element: HTMLElement, send?: (action: string) => void): Board<Own>;
  /** What a seat has on the board, in a few words. */
  holdings(view: Own, seat: number): string;
  /** Whether these actions are captures that the rules force. */
  mustCapture?(legal: Legal): boolean;
  endingText(reason: string, view: Own): string;
  /** A feature that the agent weighs, in a few words. */
  termText?(name: string): string;
  /** An action as people read it. */
  actionText?(action: string): string;
}

export interface Page {
  connection: Connection<View, Legal>;
  log: StepLog<View>;
  presenter: Presenter<View, Legal>;
  board: Board;
  game: BoardModule;
  sides: string[];
  /** What the agents' values measure. */
  value: string;
}
