/** The frames of a room's sockets; playground/classroom/session/frames.py writes them. */

import type { Scene } from "./scenes.js";

export interface Column {
  label: string;
  digits: number;
  minor: boolean;
}

export interface Row {
  entrant: number;
  name: string;
  cells: (number | null)[];
  note: string;
  place: number | null;
  students: number[];
  is_agent: boolean;
}

export interface Standings {
  columns: Column[];
  rows: Row[];
  rule: string;
}

export interface Option {
  action: string;
  label: string;
  value: number;
  mark: unknown;
}

export interface Question {
  number: number;
  text: string;
  view: unknown;
  seat: number;
  /** Once the host has revealed it. */
  ranking?: (Option & { good: boolean; rank: number; votes: number })[];
  answer?: Omit<Option, "value"> | null;
  legal?: unknown;
}

export interface Countdown {
  seconds: number;
  running: boolean;
}

export interface Aside {
  title: string;
  url: string;
  /** Its id, if the wall can show its standings. */
  feature?: number;
  /** The address of what a student's lobby shows in place of the link. */
  part?: string;
}

/** A button for the host, which sends the command `name`. */
export interface Action {
  name: string;
  label: string;
  primary: boolean;
  counts_down?: boolean;
  warning?: string;
}

/** The background activity on the wall. Its standings follow in a moment. */
export interface Featured extends Aside {
  rule: string;
  actions: Action[];
  standings?: Standings;
  headline?: string;
  curves?: Record<number, number[]>;
}

/** An activity, or its next round, that is about to begin. */
export interface Opening {
  key: string;
  format: string;
  title: string;
  /** Its title, or empty before a new activity. */
  round: string;
  rule: string;
  problem: string;
  /** Left of the countdown, once the host has started it. */
  seconds: number | null;
}

/** What the room reads of a lesson's part of a frame. Its own scenes read the rest. */
export interface Lesson {
  /** A new key gets a new scene. */
  scene: string;
  title?: string;
  headline?: string;
  clock?: Countdown | null;
  actions?: Action[];
}

/** The default export of lessons/scenes.js. */
export interface LessonScenes {
  wall(frame: HostFrame, command: Command): Scene<HostFrame>;
  notes(frame: HostFrame, command: Command): Scene<HostFrame>;
  phone(frame: StudentFrame, command: Command): Scene<StudentFrame>;
}

export interface Room {
  title: string;
  paused: boolean;
  /** Whether a host has the console or the wall open. */
  hosted: boolean;
  asides: Aside[];
}

export interface Card {
  title: string;
  text: string;
  standings: Standings | null;
  /** Whether it shows who is here, and with a bot. */
  line_up?: boolean;
}

export interface Activity {
  id: number;
  title: string;
  format: string;
  game: string;
  phase: "running" | "closing" | "closed";
  ranked: boolean;
  /** This and the next three are missing once it is closed. */
  folder: string;
  values: { title: string; digits: number };
  rule?: string;
  resign_warning?: string;
  question?: Question | null;
  clock?: Countdown;
}

export interface TilePlayer {
  entrant: number;
  student: number | null;
  name: string;
  bot: boolean;
}

export interface WallTile {
  /** The id of its match. */
  bout: number;
  players: TilePlayer[];
  done: boolean;
  voided: boolean;
  winner: number | null;
  progress: string;
  /** What went wrong with a bot. */
  note?: string;
  /** Whether its clocks wait for a player to open it. */
  arriving?: boolean;
  /** Whether its clocks wait to be resumed, as after a restart. */
  interrupted: boolean;
  seq?: number;
  scores?: number[];
  view?: unknown;
  /** By seat, in a match with clocks. */
  clocks?: Countdown[];
  /** In a race, the place at this moment. */
  place?: number | null;
}

export interface Spotlight {
  bout: number;
  advises: boolean;
  opinion: { seq: number; options: Option[]; view?: unknown } | null;
}

/** All after `standings` is missing once it is closed. */
export interface HostActivity extends Activity {
  /** Changes whenever the wall has something new to show. */
  stage: string;
  shows_standings: boolean;
  standings: Standings;
  headline?: string;
  actions?: Action[];
  complete?: boolean;
  boards?: boolean;
  may_hide?: boolean;
  may_ask?: boolean;
  scenery?: string | null;
  tiles?: WallTile[];
  spotlight?: Spotlight | null;
  /** Whether moves are ranked, and not scores. */
  graded?: boolean;
  /** Whether the fewest moves win. */
  counts_moves?: boolean;
  positions?: { text: string; revealed: boolean }[];
  answered?: number;
  asked?: number;
  /** Shown in place of the boards, such as a heat's result between two heats. */
  interlude?: Card | null;
}

export type SeatStatus = "listed" | "freed" | "waiting" | "seated" | "removed" | "banned";

export interface Student {
  id: number;
  name: string;
  standing: SeatStatus;
  code: string;
  listed_name: string;
  /** Its name was taken from the class list, and nobody has confirmed that. */
  picked: boolean;
  /** The number of a browser that asks for the seat of this name. */
  request: number | null;
  /** The name of another seat that its browser has had. */
  was: string | null;
  present: boolean;
  bot: string | null;
}

export interface HostFrame {
  room: Room & { locked: boolean; generates_names: boolean };
  students: Student[];
  activity: HostActivity | null;
  opening: Opening | null;
  featured: Featured | null;
  lesson: Lesson | null;
  storage_down: boolean;
}

export interface StudentActivity extends Activity {
  plays: boolean;
  by_program: boolean;
  standings: Standings | null;
  note?: string;
  may_repeat?: boolean;
  won_round?: boolean;
}

/** The page on which a student belongs. `key` changes whenever they are to be sent there. */
export interface Destination {
  key: string;
  url: string;
  urgent: boolean;
  /** Whether it is a page that the host has pushed. */
  detour?: boolean;
}

export interface StudentFrame {
  room: Room;
  me:
    | (Pick<Student, "id" | "name" | "standing" | "picked" | "request"> &
        Partial<Pick<Student, "code" | "bot">>)
    | null;
  activity: StudentActivity | null;
  opening?: Opening | null;
  lesson?: Lesson | null;
  go: Destination | null;
}

export type Command = (name: string, value?: unknown) => Promise<boolean>;
