/** The messages of docs/live-games.md. `View` and `Legal` are each game's own. */

export interface Config<Settings = Record<string, unknown>> {
  id: string;
  settings: Settings;
  socket: string;
  steps: string;
  export: string;
}

export interface Candidate<Details = any> {
  action: string;
  value: number;
  depth: number;
  details: Details;
}

export interface Decision<Details = any, CandidateDetails = any> {
  action: string;
  candidates: Candidate<CandidateDetails>[];
  depth: number;
  positions: number;
  seconds: number;
  details: Details;
}

export interface LogEntry {
  seq: number;
  actor: number;
  action: string;
  label: string;
  milestone?: any;
}

export interface Step<View = any> extends LogEntry {
  view: View;
  thought?: Decision | null;
}

export interface Thought<View = any> {
  seq: number;
  view: View;
  decision: Decision;
}

/** A decision about the state after `seq` steps: an agent's own, or advice. */
export interface Analysis<View = any> extends Thought<View> {
  advice: boolean;
  /** What was really done there, if that is known. */
  next?: Step<View>;
}

export interface Player {
  name: string;
  agent: string | null;
  stand_in: string | null;
  open: boolean;
  present: boolean;
  allows_hints: boolean;
  wants_rematch: boolean;
}

export interface Frame<View = any, Legal = any> {
  frame: number;
  seq: number;
  view: View;
  actor: number | null;
  legal: Legal | null;
  steps: Step<View>[];
  thoughts: (Thought<View> | null)[];
  status: "waiting" | "playing" | "finished";
  players: Player[];
  hints: boolean;
  paused: "host" | "class" | "arriving" | "restart" | "storage" | "connection" | "agent" | "rules" | "bot" | null;
  /** In a game against a student's bot outside a room. `next` opens another game. */
  bot?: { seat: number; present: boolean; error: string; next: string | null };
  awaits_return?: boolean;
  pace: number;
  clock: { remaining: number[]; delay: number; running: number | null } | null;
  outcome: { scores: number[]; winner: number | null } | null;
  forfeit: { seat: number; reason: "time" | "left" | "awarded" | "stopped" } | null;
  seed_hash: string;
  seed: string | null;
  practice: boolean;
  sealed: boolean;
  rematch: string | null;
}

export interface You {
  seats: number[];
  active: boolean;
  host: boolean;
}

export interface Refusal {
  code: string;
  message: string;
  key?: string;
  seq?: number;
}

/** What a Connection tells its listeners. `change` follows any message, turn or lost socket. */
export interface Events<F> {
  frame: F;
  you: You;
  preparing: { done: number; total: number };
  error: Refusal;
  change: null;
}
