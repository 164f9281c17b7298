"""Values and plays by a table that is still in training."""

import numpy as np

from agents.core import Budget, Decision
from agents.twenty48._jit import Floats, Words
from agents.twenty48.bitboard import pack, row_table, slides
from agents.twenty48.tuples import Shapes, new_batch, value_boards
from games.twenty48 import State
from games.twenty48.board import DIRECTIONS, legal_directions


class LiveValues:
    def __init__(self, shapes: Shapes, weights: Floats) -> None:
        self._weights, self._batch = weights, new_batch(shapes)

    def of(self, boards: Words) -> Floats:
        self._batch.boards[: len(boards)] = boards
        value_boards(self._weights, self._batch, len(boards))
        return self._batch.values[: len(boards)].copy()

    def best_move(self, board: np.uint64) -> tuple[int, np.uint64, float] | None:
        """The direction, afterstate and points that promise most, if any tile can move."""
        slid, points = slides(row_table(), board)
        afters = np.array(slid, np.uint64)
        if (afters == board).all():
            return None
        best = int(np.where(afters == board, -np.inf, self.of(afters) + points).argmax())
        return best, afters[best], float(points[best])

    def decide(self, state: State, budget: Budget) -> Decision:
        board = pack([max(tile.bit_length() - 1, 0) for tile in state.cells])
        move = None if board is None else self.best_move(board)
        return Decision(DIRECTIONS[move[0]] if move else legal_directions(state.cells)[0])
