/** What the pages of every board game share, and what each game's board.js exports. */

import type { Connection } from "../live/connection.js";
import type { Board as LiveBoard, Presenter } from "../live/presenter.js";
import type { StepLog } from "../live/step-log.js";

export interface View {
  turn: number | null;
  plies: number;
  ending: { winner: number | null; reason: string } | null;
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

export interface BoardModule<Own extends View = any> {
  /** A position that makes a good picture. */
  SAMPLE: Own;
  mount(element: HTMLElement, send?: (action: string) => void): Board<Own>;
  /** What a seat has on the board, in a few words. */
  holdings(view: Own, seat: number): string;
  /** Whether these actions are captures that the rules force. */
  mustCapture?(legal: Legal): boolean;
  endingText(reason: string): string;
  /** A feature that the agent weighs, in a few words. */
  termText(name: string): string;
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
