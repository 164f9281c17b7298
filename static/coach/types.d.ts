/** What the coach's routes answer. Pairs are indexed by seat. */

import type { Chances, CubeDetails, GameResult, Legal, View } from "../play/backgammon/types.js";
import type { Decision } from "../live/protocol.js";

/** `id` is an XGID. */
export interface Position {
  id: string;
  view: View;
}

export interface Described extends Position {
  gnubg_id: string;
  legal: Legal;
  rules: { jacoby: boolean; beavers: boolean };
}

/** `decision.action` is what was chosen; if nobody chose, `unplayed` is set and it is the best. */
export interface Judged extends Position {
  decision: Decision;
  loss: number;
  unplayed?: boolean;
  /** If the tutor took the choice back: what was done in its place, or empty. */
  played?: string | null;
  /** The play to compare the best with, in place of the second best. */
  foil?: string;
}

export interface Moment extends Judged {
  game: number;
  move: number;
  seat: number;
  counts: boolean;
  luck: number | null;
  /** Seat 0's chance of the match, or for money its expected lead. */
  standing: number;
}

export interface Tally {
  decisions: number;
  lost: number;
  errors: number;
  blunders: number;
}

export interface Rating {
  checker: Tally;
  cube: Tally;
  luck: number;
  jokers: number;
}

export interface Report {
  plies: number;
  players: string[];
  match_length: number;
  final_score: number[];
  notes: string[];
  ratings: Rating[];
  games: (GameResult & { score_before: number[]; ratings: Rating[] })[];
  moments: Moment[];
  /** Offers and their answers, each after that many moments. */
  resignations?: (Moment & { after: number })[];
}

export interface Reply {
  dice: number[];
  play: string;
  equity: number;
  chances: Chances;
}

/** Chances of winning: the doubler's in `zones`, and the taker's in the take points. */
export interface DoublingWindow {
  zones: { verdict: CubeDetails["verdict"]; start: number; end: number }[];
  take_points: Record<"dead" | "live" | "typical", number>;
  gammonless_take_points: DoublingWindow["take_points"];
  /** In a typical position with these chances. */
  no_double: number;
  double_take: number;
}

/** Here, and in Race, pairs begin with the player on turn. */
export interface CubeFigures {
  window: DoublingWindow | null;
  gammon_values: { cube: number; values: number[] }[];
}

export interface Race {
  pips: number[];
  effective: { count: number; is_exact: boolean }[];
  keith: {
    counts: number[];
    on_roll: number;
    doubles_within: number;
    takes_from: number;
    verdict: CubeDetails["verdict"];
  };
}

export interface Away {
  points: number;
  crawford: boolean;
}

/** Without a cube to turn, there is no verdict and there are no equities. */
export interface AtScore {
  id: string;
  verdict: CubeDetails["verdict"] | null;
  no_double: number;
  double_take: number;
}

export interface ScoreGrid {
  ply: number;
  aways: Away[];
  rows: (AtScore | null)[][];
  money: AtScore;
}

export interface Estimate {
  mean: number;
  margin: number;
}

export interface Rollout {
  trials: number;
  plies?: number;
  /** After which each game ended on an estimate. */
  turns?: number | null;
  rows: { name: string; equity: Estimate; behind: Estimate; chances: Chances }[];
  /** Every cube action or answer. `behind` is null for a double that is answered wrongly. */
  cube?: {
    verdict: string;
    is_sure: boolean;
    choices: { name: string; equity: Estimate; behind: Estimate | null }[];
  };
}
