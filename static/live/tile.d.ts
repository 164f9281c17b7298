/** What each game's wall.js exports: its board, for a class's wall and questions. */

export interface TileOptions {
  /** Takes an action, while one is offered. */
  send?: (action: string) => void;
  /** The address that the game's Teaching gives as `scenery_url`. */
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

export interface TileModule {
  /** Width over height. */
  SHAPE: number;
  /** For each seat, a class that sets the colour `--piece`. Without them, backgammon's. */
  SEAT_CLASSES?: string[];
  /** For a game whose only score is its result, which a forfeit decides too. */
  scoresOf?(tile: { winner?: number | null; view?: any }): number[];
  /** The element gives the room. */
  mountTile(element: HTMLElement, options: TileOptions): Tile;
}
