/** What the editor gets from playground/bots; docs/bot-protocol.md has the socket's messages. */

export type Language = "javascript" | "python";

export interface Source {
  language: Language;
  text: string;
}

/** A saved version. */
export interface Bot extends Source {
  version: number;
}

export interface Tally {
  moves: number;
  invalid: number;
  timeouts: number;
  crashes: number;
  seconds: number;
  slowest: number;
  source: number | null;
}

export interface Result {
  score: number | null;
  won: boolean | null;
  note: string;
  tally: Tally;
}

export interface Played extends Result {
  label: string;
  url: string | null;
}

export interface PracticeRun {
  id: number;
  source: number | null;
  about: string;
  mean: number | null;
  games: Played[];
}

export interface Versions {
  versions: { number: number; language: Language; created: string }[];
}

export interface History extends Versions {
  runs: PracticeRun[];
  games: Played[];
  /** For practice through the relay, once anything is saved. */
  link: string | null;
  ladder: import("./editor-parts.js").Ladder;
  challenge: import("./editor-parts.js").Challenge | null;
  seasons: import("./editor-parts.js").Season[];
}

export interface SandboxConfig {
  /** The files beside the code, by their paths. */
  kits: Record<Language, Record<string, string>>;
  worker: string;
  python: Record<string, string> | null;
}

/** What any page with the editor gets, that of an exercise too. */
export interface SourceConfig<Past extends Versions = Versions> extends SandboxConfig {
  url: string;
  csrf: string;
  /** Tells apart the people who use one browser. */
  owner: string;
  draft: Source & { revision: number };
  history: Past;
  starters: Record<Language, Record<string, string>>;
  ace: string;
  most: number;
}

export interface Config extends SourceConfig<History> {
  game: string;
  folder: string;
  watched_milliseconds: number;
  move_seconds: number;
  protocol: number;
  seat: { token: string; link: string } | null;
}

export interface BotError {
  message: string;
  line: number | null;
  /** The calls that led there, in the bot's own file. */
  trace: string[];
  /** Whether the worker is past use. */
  fatal?: boolean;
}

export interface Setup {
  kit: Record<string, string>;
  python: Record<string, Blob> | null;
  touchPoints: number;
}

/** With `start`, the bot is started afresh first. Without `line`, that is all. */
export interface Task {
  start?: { text: string; settings: object; seed?: number };
  line?: string;
  seconds: number;
  isWhole: boolean;
}

export interface Reply {
  action?: string;
  seconds?: number;
  /** Python got its interrupt, and answered all the same. */
  isInterrupted?: boolean;
  failure?: "crash" | "timeout";
  error?: BotError;
}

export interface Start {
  id: string;
  label: string;
  seat: number;
  settings: object;
  bank: number;
  scenery: string | null;
  luck: number | null;
}

export interface Turn {
  turn: number;
  line: string;
  limit: number;
  view?: unknown;
  scores?: number[];
  tally?: Tally;
}

export interface End {
  label: string;
  result: Result | null;
  view: unknown;
}
