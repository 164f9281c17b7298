// The kit for 2048. A board is an array of rows, top row first, with 0 for an empty cell.

"use strict";
{
  /** @typedef {number[][]} Board */
  /** @typedef {{direction: string, board: Board, points: number, moved: boolean}} Move */

  const DIRECTIONS = ["N", "E", "S", "W"];
  const NAMES = new Map(
    ["n north up", "e east right", "s south down", "w west left"].flatMap((names, way) =>
      names.split(" ").map((name) => [name, DIRECTIONS[way]]),
    ),
  );
  /** Of the game that is being played. `spawn` lists new tiles with their weights. */
  const settings = {
    size: 4,
    spawn: [
      [2, 9],
      [4, 1],
    ],
  };

  /**
   * @param {string} line
   * @returns {Board}
   */
  function read(line) {
    return JSON.parse(`[${line.trim().slice(1, -1)}]`);
  }

  /** @param {unknown} written */
  function directionOf(written) {
    const direction = typeof written === "string" && NAMES.get(written.trim().toLowerCase());
    if (direction) return direction;
    const valid = '"N" (up), "E" (right), "S" (down) or "W" (left)';
    throw new RangeError(`a direction is ${valid}, not ${JSON.stringify(written)}`);
  }

  /**
   * The board that a slide leaves, without the new tile.
   * @param {Board} before
   * @param {string} written "n", "north" and "up" all mean "N"
   * @returns {Move}
   */
  function slide(before, written) {
    const direction = DIRECTIONS.includes(written) ? written : directionOf(written);
    const size = before.length;
    const upright = direction === "N" || direction === "S";
    const [wall, step] = direction === "N" || direction === "W" ? [0, 1] : [size - 1, -1];
    const board = before.map((row) => row.map(() => 0));
    let [points, moved] = [0, false];
    for (let line = 0; line < size; line++) {
      let [target, mergeable] = [wall - step, 0];
      for (let place = wall; place >= 0 && place < size; place += step) {
        let tile = upright ? before[place][line] : before[line][place];
        if (!tile) continue;
        if (tile === mergeable) {
          tile *= 2;
          points += tile;
          mergeable = 0;
        } else {
          target += step;
          mergeable = tile;
        }
        moved ||= target !== place;
        if (upright) board[target][line] = tile;
        else board[line][target] = tile;
      }
    }
    return { direction, board, points, moved };
  }

  /**
   * The slides that change the board.
   * @param {Board} board
   */
  function moves(board) {
    return DIRECTIONS.map((direction) => slide(board, direction)).filter((move) => move.moved);
  }

  /**
   * Each as its row and column.
   * @param {Board} board
   */
  function emptyCells(board) {
    /** @type {number[][]} */
    const cells = [];
    board.forEach((row, y) => row.forEach((tile, x) => tile || cells.push([y, x])));
    return cells;
  }

  /**
   * Every board that the new tile can make. Their chances add up to 1.
   * @param {Board} before
   */
  function spawns(before) {
    const cells = emptyCells(before);
    const total = cells.length * settings.spawn.reduce((sum, [, weight]) => sum + weight, 0);
    return cells.flatMap(([y, x]) =>
      settings.spawn.map(([tile, weight]) => {
        const board = before.map((row) => row.slice());
        board[y][x] = tile;
        return { board, chance: weight / total };
      }),
    );
  }

  const kit = { DIRECTIONS, settings, read, slide, moves, emptyCells, spawns };
  Object.assign(globalThis, { kit });
}
