import kit


def choose(board: kit.Board) -> str:
    """Gets the board, as rows of numbers, and returns "N", "E", "S" or "W"."""
    return max(kit.moves(board), key=judge).direction


def judge(move: kit.Move) -> float:
    """Higher is better. Change this, and run the bot again."""
    # Does it help to keep large tiles in a corner?
    return move.points + 10 * len(kit.empty_cells(move.board))
