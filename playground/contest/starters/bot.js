// A 2048 contest bot to build on. Start by improving `judge`.
//
// Run it with: playground 2048 contest "node bot.js"
// Only moves go to standard output. To debug, use console.error.

/** @typedef {number[][]} Board */

/**
 * Slides one row to the left. A tile merges at most once.
 * @param {number[]} row
 * @returns {number[]}
 */
function slideRow(row) {
  const tiles = row.filter((tile) => tile > 0);
  for (let place = 0; place < tiles.length - 1; place++) {
    if (tiles[place] === tiles[place + 1]) tiles.splice(place, 2, 2 * tiles[place]);
  }
  return row.map((_, place) => tiles[place] ?? 0);
}

/** @param {Board} board */
function transpose(board) {
  return board.map((_, column) => board.map((row) => row[column]));
}

/**
 * The board after a move, before the new tile appears.
 * @param {Board} board
 * @param {string} direction
 * @returns {Board}
 */
function slide(board, direction) {
  if (direction === "W") return board.map(slideRow);
  if (direction === "E") return board.map((row) => slideRow([...row].reverse()).reverse());
  return transpose(slide(transpose(board), direction === "N" ? "W" : "E"));
}

/**
 * Higher is better. This one wants large tiles near the top left corner.
 * @param {Board} board
 */
function judge(board) {
  const worths = board.flatMap((row, y) => row.map((tile, x) => tile / 2 ** (y + x)));
  return worths.reduce((sum, worth) => sum + worth);
}

/** @param {Board} board */
function choose(board) {
  let best = { direction: "N", value: -Infinity };
  for (const direction of "NESW") {
    const after = slide(board, direction);
    const value = judge(after);
    if (String(after) !== String(board) && value > best.value) best = { direction, value };
  }
  return best.direction;
}

// Each line is one board: ([2, 0, 0, 2],[16, 4, 0, 0],[4, 64, 8, 0],[2, 8, 4, 2])
import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    console.log(choose(JSON.parse(`[${line.trim().slice(1, -1)}]`)));
  });
});
