import type { Bot, BotError, Config, History } from "./types.js";

/** What the parts of the page share. */
export interface Editor {
  config: Config;
  store: import("./store.js").SourceStore<History>;
  output: import("./output.js").Output;
  monitor: (element: HTMLElement) => import("./monitor.js").Monitor;
  /** Runs a task, and shows why if it fails. */
  attempt(task: () => Promise<unknown>): Promise<void>;
  showError(error: BotError, bot: Bot): void;
}

export interface Rung {
  agent: string;
  title: string;
  /** The points to take from an opponent, or else the mean score to reach. */
  target: number;
  beaten: boolean;
}

export interface Ladder {
  rungs: Rung[];
  has_opponent: boolean;
  games: number;
  /** The last try. Its `verdict` is null until it is decided. */
  latest: { id: number; agent: string; achieved: number; verdict: boolean | null } | null;
}

export interface ChallengeGame {
  challenger: string;
  url: string;
  result: "playing" | "won" | "lost" | "drawn";
  had_hints: boolean;
}

export interface Challenge {
  token: string;
  relay: string;
  name: string;
  /** The version that played last in an editor, unless its author has stopped it. */
  source: number | null;
  /** For challengers, while there is a link. */
  address: { url: string; picture: string; is_local: boolean } | null;
  games: ChallengeGame[];
}

export interface Season {
  id: number;
  title: string;
  url: string;
  team: string | null;
  runs_left: number;
  has_open_run: boolean;
  /** Why no run can start, or nothing. */
  hindrance: string;
}
