/** The frames of a room's sockets; playground/classroom/session/frames.py writes them. */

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
  folder: string;
  values: { title: string; digits: number };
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
  opinion: { seq: number; options: Option[] } | null;
}

/** All after `standings` is missing once it is closed. */
export interface HostActivity extends Activity {
  standings: Standings;
  headline?: string;
  actions?: { name: string; label: string; primary: boolean }[];
  complete?: boolean;
  boards?: boolean;
  may_hide?: boolean;
  may_ask?: boolean;
  scenery?: string | null;
  tiles?: WallTile[];
  spotlight?: Spotlight | null;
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
  storage_down: boolean;
}

export interface StudentActivity extends Activity {
  plays: boolean;
  by_program: boolean;
  standings: Standings | null;
  note?: string;
  may_repeat?: boolean;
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
  go: Destination | null;
}

export type Command = (name: string, value?: unknown) => Promise<boolean>;
