/** What an exercise's page gets from playground/exercises/views, and what its parts share. */

import type { Language, SourceConfig } from "../bots/types.js";

export interface Status {
  text: string;
  /** In seconds since 1970. */
  due: number | null;
}

/** Those that have been shown, as HTML. */
export type Hints = Record<Language, string[]>;

export interface Config extends SourceConfig {
  exercise: string;
  hints: Hints;
  hint_count: number;
  is_solved: boolean;
  status: Status;
  /** Why code may stop, by the kind, with `{function}` and `{seconds}` to fill in. */
  stops: Record<Language, Record<string, string>>;
  /** Paths under static/. Without an ending of its own, the solution plays `game` as a bot. */
  failure_view: string;
  ending: string;
  ending_data: any;
  game: string;
}

export interface Stop {
  kind: string;
  line?: number | null;
  detail?: string;
  function?: string;
  is_loading?: boolean;
}

/** A kit's reply to a request; see playground/exercises/kits/run.py. */
export interface Report {
  answers?: unknown[];
  result?: any;
  stop?: Stop | null;
  printed?: string[];
}

/** The judge's. `message` and the mistake's `text` are HTML. */
export interface Failure {
  kind: string;
  message: string;
  case: number | null;
  mistake: { name: string; title: string; text: string } | null;
  drawing: any;
  where: unknown[] | null;
  expected: any;
  actual: any;
  line: number | null;
  detail: string;
  printed: string;
}

export interface Verdict {
  is_right: boolean;
  passed: number;
  total: number;
  failure: Failure | null;
  status: Status;
}

export interface Mounted {
  close(): void;
}

/** What a failure view's `mount` gets after its element. */
export interface FailureOptions {
  failure: Failure;
  exercise: string;
  language: Language;
}

/** What an ending's `mount` gets after its element. */
export interface EndingOptions {
  exercise: string;
  language: Language;
  /** What the exercise's `ending_data` gives. */
  data: any;
  /** The driver's result. Null once the code has stopped, which the page shows, or after `close`. */
  call(request: { call: string; [more: string]: unknown }, seconds?: number): Promise<any>;
}

export interface Choice {
  action: string;
  /** Values by action. */
  candidates: Record<string, number>;
  seconds: number;
}

/** Takes a line of the bot protocol. Null once the code has failed, which the page shows. */
export type AskBot = (line: string) => Promise<Choice | null>;

export type Workbench = ReturnType<typeof import("../bots/workbench.js").mountWorkbench>;
