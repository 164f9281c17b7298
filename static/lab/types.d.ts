/** What the server says about runs, and what a learner's panel is. */

export interface Snapshot {
  id: string;
  games: number;
  strength: number | null;
  /** From `Experiment.notes`. */
  notes: any;
}

export interface Run {
  id: string;
  title: string;
  seed: number;
  values: Record<string, number | string | boolean>;
  state: "queued" | "running" | "paused" | "stopped" | "done" | "failed";
  games: number;
  seconds: number;
  fraction: number;
  /** By metric, a value for each point. `games` and `seconds` are among them. */
  points: Record<string, (number | null)[]>;
  snapshots: Snapshot[];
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
