/** What the server says about runs, and what a learner's panel is. */

export interface Snapshot {
  id: string;
  title: string;
  games: number;
  strength: number | null;
  /** From `Experiment.notes`. */
  notes: any;
}

export interface Curve {
  metric: string;
  title: string;
  explanation: string;
  share: boolean;
  logarithmic: boolean;
  for_experts: boolean;
}

export interface Subject {
  name: string;
  unit: string;
  curves: Curve[];
  /** Whether a run ends early when it succeeds. */
  has_goal: boolean;
}

/** A run as lists and overlays get it. */
export interface Summary {
  id: string;
  url: string;
  title: string;
  /** The learner's title. */
  learner: string;
  /** How it differs from the defaults. */
  changes: string;
  seed: number;
  values: Record<string, number | string | boolean>;
  state: "queued" | "running" | "paused" | "stopped" | "done" | "failed" | "imported";
  state_text: string;
  strength_text: string;
  reached_goal: boolean;
  strength: number | null;
  games: number;
  seconds: number;
  fraction: number;
  /** By metric, a value for each point. `games`, `seconds` and `elapsed` are among them. */
  points: Record<string, (number | null)[]>;
}

export interface Column {
  label: string;
  /** Left to the room's results. */
  minor: boolean;
  /** Of the column before it. */
  margin: boolean;
  share: boolean;
}

export interface Line {
  name: string;
  place: number | null;
  note: string;
  cells: (number | null)[];
  /** The one that stands for the student, unless it has been deleted. */
  run: Summary | null;
  /** The id of their run on the chart. */
  drawn: string | null;
}

export interface Ranking {
  columns: Column[];
  rows: Line[];
  rule: string;
}

export interface Run extends Summary {
  snapshots: Snapshot[];
  /** Why it has halted, if nobody asked it to. */
  note: string;
  /** Jobs before it in the queue. */
  ahead: number;
  seconds_left: number | null;
}

/** As it arrives: its `points` begin at `first_point`, and a scene that is known is null. */
export interface News extends Run {
  first_point: number;
  scenes: number;
  scene: any;
}

export interface Contest {
  state: "queued" | "running" | "done" | "failed" | "cancelled";
  progress: number;
  error: string | null;
  share: boolean;
  rows: { name: string; url: string; mean: number; margin: number | null; games: number }[];
}

/** What `mount(element)` in static/lab/<learner>/panel.js returns. */
export interface Panel<Scene = any> {
  /** Called for each new scene: about once a second while the run trains, then once more. */
  show(scene: Scene, run: Run): void;
  /** Stop timers and listeners. The element is about to go. */
  close(): void;
}

export interface Turn<View> {
  number: number;
  /** Null as a game begins. */
  action: string | null;
  view: View;
  /** The view after chance has acted, if it did. */
  drawn: View | null;
}

export interface ExhibitionScene<View> {
  turns: Turn<View>[];
  turns_per_second: number;
}
