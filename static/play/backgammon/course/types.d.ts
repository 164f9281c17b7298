import type { Hop, Legal, View } from "../types.js";

export type Mark = "way" | "count" | "home" | "blocked" | "tray" | "cube";

/** As playground/play/backgammon/course/ writes it. */
export interface Task {
  name: string;
  title: string;
  text: string;
  praise: string;
  miss: string;
  /** The learner acts in the last. */
  views: View[];
  legal: Legal;
  arrows: Hop[];
  marks: Mark[];
  wants_undo: boolean;
  /** The actions that reach the goal, each with what follows. */
  endings: { action: string; views: View[] }[];
}
