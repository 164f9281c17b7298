/** What the rest of the site knows of a game's board. A tile is a board on a class's wall. */

export interface TileOptions {
  /** Takes an action, while one is offered. */
  send?: (action: string) => void;
  /** The address that the game's descriptor on the server gives as `scenery_url`. */
  scenery?: string | null;
  /** The seat at the bottom. */
  seat?: number;
  /** Whether it is the only board on show, and so can afford to move smoothly. */
  large?: boolean;
}

export interface Tile {
  show(view: any): void;
  /** Draws an option's `mark`, or with null none. */
  mark(mark: any): void;
  /** Lets the viewer act, or with null stops them. Only for games that have questions. */
  offer?(legal: any): void;
  /** Whether the board used this key. */
  press?(event: KeyboardEvent): boolean;
}

/** The default export of each game's board.js. Its styles are the board.css beside it. */
export interface BoardDescriptor {
  /** Width over height. */
  shape: number;
  /** For each seat, a class that sets the colour `--piece`. Without them, backgammon's. */
  seatClasses?: string[];
  /** Draws into the element, at its size. `send` takes the player's actions. */
  mount(element: HTMLElement, send?: (action: string) => void): any;
  mountTile(element: HTMLElement, options: TileOptions): Tile;
  /** An action as people read it, if that is not how it is written. */
  actionText?(action: string): string;
  /** For a game whose only score is its result, which a forfeit decides too. */
  scoresOf?(tile: { winner?: number | null; view?: any }): number[];
}
