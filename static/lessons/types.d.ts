/** Steps as playground/lessons/rendering.py writes them, and a room's `frame.lesson`. */

export interface Figure {
  picture?: { url: string; description: string };
  board?: { folder: string; view: unknown };
  exhibit?: { script: string; options: any; beats: number };
}

export interface Step extends Figure {
  kind: "explain" | "try" | "together" | "game" | "vote" | "question" | "quiz";
  title: string;
  /** HTML, from Markdown. */
  text: string;
  choices: string[];
}

export interface Solution {
  /** The index of the right choice. A vote has none. */
  answer: number | null;
  why: string;
  votes?: number[];
}

export interface StepAlone extends Step {
  link: string;
  solution: Solution;
}

/** What changes while a step is on show. */
export interface Moment {
  beat: number;
  state?: unknown;
  reveal: Solution | null;
  choice?: number | null;
}

export interface Lesson extends Moment {
  number: number;
  count: number;
  step: Step;
}

export interface StudentLesson extends Lesson {
  is_on_wall?: boolean;
  url?: string;
}

export interface HostLesson extends Lesson {
  title: string;
  link: string;
  answered: number;
  private: { notes: string; solution: Solution; steps: string[]; minutes_before: number };
}

export type Place = "wall" | "phone" | "alone";

export interface ExhibitSetting {
  options: any;
  place: Place;
  /** Only where the class shares the exhibit's state. */
  send?: (value: unknown) => Promise<boolean>;
}

/** What the `mount(element, setting)` of an exhibit's module returns. */
export interface Exhibit {
  show(moment: { beat: number; state: any }): void;
  close(): void;
}
