/** A game of 2048 that counts for nothing, and so is played in the page. */

import { DIRECTIONS, slide } from "../../play/twenty48/slide.js";

/** @import { Direction } from "../../play/twenty48/types.js" */

export const SIZE = 4;
const CHANCE_OF_FOUR = 0.1;

/** @type {<Item>(items: Item[]) => Item} */
const anyOf = (items) => items[Math.floor(Math.random() * items.length)];

/**
 * What it took to merge these tiles from twos. A slide's points are the gain in that.
 * @param {number[]} cells
 */
const merged = (cells) => cells.reduce((sum, tile) => sum + (tile && tile * (Math.log2(tile) - 1)), 0);

export class Game {
  /** @type {number[]} */
  cells = Array(SIZE * SIZE).fill(0);
  score = 0;
  moves = 0;

  constructor() {
    this.#addTile();
    this.#addTile();
  }

  get isOver() {
    return !this.cells.includes(0) && !this.options().length;
  }

  options() {
    return DIRECTIONS.flatMap((direction) => {
      const cells = slide(this.cells, direction)?.cells;
      return cells ? [{ direction, cells, points: merged(cells) - merged(this.cells) }] : [];
    });
  }

  /**
   * Whether anything moved.
   * @param {Direction} direction
   */
  play(direction) {
    const cells = slide(this.cells, direction)?.cells;
    if (!cells) return false;
    this.score += merged(cells) - merged(this.cells);
    this.moves += 1;
    this.cells = cells;
    this.#addTile();
    return true;
  }

  #addTile() {
    const empty = [...this.cells.keys()].filter((cell) => !this.cells[cell]);
    this.cells[anyOf(empty)] = Math.random() < CHANCE_OF_FOUR ? 4 : 2;
  }
}

/** @param {Game} game */
export const randomMove = (game) => anyOf(game.options()).direction;

/** @param {Game} game */
export const mostPoints = (game) => game.options().sort((one, other) => other.points - one.points)[0].direction;

/**
 * @param {(game: Game) => Direction} choose
 * @param {number} games
 */
export function meanScore(choose, games) {
  let total = 0;
  for (let played = 0; played < games; played++) {
    const game = new Game();
    while (!game.isOver) game.play(choose(game));
    total += game.score;
  }
  return total / games;
}
