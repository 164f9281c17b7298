// Expectimax: take the best of your own moves, and the average of the new tiles.
const DEPTH = 2; // Your own moves. Each further one takes about 30 times as long.
const LOST = -10000;

function choose(board) {
  const moves = kit.moves(board);
  const values = moves.map((move) => average(move.board, DEPTH - 1));
  return moves[values.indexOf(Math.max(...values))].direction;
}

function best(board, depth) {
  return Math.max(LOST, ...kit.moves(board).map((move) => average(move.board, depth - 1)));
}

function average(board, depth) {
  if (depth === 0) return judge(board);
  return kit.spawns(board).reduce((sum, next) => sum + next.chance * best(next.board, depth), 0);
}

function judge(board) {
  const columns = board.map((_, x) => board.map((row) => row[x]));
  return [...board, ...columns].reduce((sum, line) => sum + judgeLine(line), 0);
}

// A good row or column has room, and its tiles only rise or only fall.
function judgeLine(line) {
  const sizes = line.map((tile) => tile && Math.log2(tile) ** 2);
  let [rises, falls] = [0, 0];
  for (let at = 1; at < sizes.length; at++) {
    rises += Math.max(0, sizes[at] - sizes[at - 1]);
    falls += Math.max(0, sizes[at - 1] - sizes[at]);
  }
  return 4 * line.filter((tile) => !tile).length - Math.min(rises, falls);
}
