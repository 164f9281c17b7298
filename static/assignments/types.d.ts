/** What playground/assignments/grid.py sends. */

export interface Grid {
  exercises: Column[];
  students: Row[];
  mistakes: Mistake[];
}

export interface Column {
  name: string;
  /** In the course. */
  number: number;
  title: string;
  /** Of its terms. */
  url: string;
  points: number;
  /** As a Unix time. */
  due: number | null;
  /** How many have passed, in time or late. */
  done: number;
}

export interface Row {
  name: string;
  url: string;
  has_joined: boolean;
  /** Null if nothing was handed in. */
  total: number | null;
  cells: Cell[];
}

export interface Cell {
  state: "untried" | "begun" | "tried" | "done" | "late";
  checks?: number;
  /** Only if the host has set them. */
  points?: number;
  is_extended?: boolean;
}

export interface Mistake {
  title: string;
  exercise: string;
  /** How many students have ever made it. */
  count: number;
  /** The names of those who have not passed, and whose latest check shows it. */
  stuck: string[];
}
