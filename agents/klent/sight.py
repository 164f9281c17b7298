"""What a player sees without a search: the moves that end the game, its own or the reply."""

import numpy as np
from numpy.typing import NDArray

from agents.klent.grid_simulator import GridSimulator
from games.boards.grid import batches
from games.boards.grid.position import DRAW, Positions

# Below this value, a player whose opponent has passed stops playing on.
HOPELESS = -0.8


def after_each_move(simulator: GridSimulator, position: Positions) -> Positions:
    """From a batch of one."""
    moves = position["moves"][0, : position["move_count"][0]].astype(np.int64)
    positions = np.repeat(position, len(moves))
    batches.play_all(simulator.play_pointer, positions, moves)
    return positions


def results(after_moves: Positions) -> NDArray[np.int64]:
    """For whoever made each move: 1 if it has won, -1 if it has lost, and else 0."""
    is_decided = (after_moves["ending"] > 0) & (after_moves["winner"] != DRAW)
    signs = np.where(after_moves["winner"] == after_moves["plies"] % 2, -1, 1)
    return np.where(is_decided, signs, 0)


def loses_to_a_reply(simulator: GridSimulator, after_move: Positions) -> bool:
    return not after_move["ending"][0] and 1 in results(after_each_move(simulator, after_move))
