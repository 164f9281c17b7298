// choose gets the board, as rows of numbers, and returns "N", "E", "S" or "W".
function choose(board) {
  const moves = kit.moves(board);
  moves.sort((one, other) => judge(other) - judge(one));
  return moves[0].direction;
}

// Higher is better. Change this, and run the bot again.
// Does it help to keep large tiles in a corner?
function judge(move) {
  return move.points + 10 * kit.emptyCells(move.board).length;
}
