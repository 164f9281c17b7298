"""Games between two TD-Gammon networks, and a look at one's outputs."""

import numpy as np

from agents.backgammon.kernels.jit import OPTIONS, Integers
from agents.backgammon.kernels.plays import ROLLS, list_plays, write_result
from agents.td_gammon.kernels.network import Net, best_play, forward
from games.backgammon.kernels import CHECKERS, OFF, Board, Plays
from games.core.kernels import KernelCompiler

PAYOFFS = np.array([[1, 1, -1, -1], [-1, -1, 1, 1]], np.float32)
"""What each output is worth to White, and to Black."""

_kernel = KernelCompiler(
    "agents.lab.td_gammon",
    "agents.td_gammon.kernels",
    "agents.backgammon.kernels",
    "games.backgammon",
    "games.core",
)(**OPTIONS)


@_kernel
def look_at(net: Net, board: Board, colour: int) -> None:
    """Fill the net's hidden units and outputs, with `colour` on roll in row 0."""
    forward(net, board, colour)


@_kernel
def white_wins(
    white: Net, black: Net, boards: Board, colour: int, rolls: Integers, plays: Plays
) -> bool:
    """Play from `boards[0]`, `colour` first. If the rolls run out, White has not won."""
    for turn in range(len(rolls)):
        board, result = boards[turn & 1], boards[1 - (turn & 1)]
        count = list_plays(board, ROLLS[rolls[turn], 0], ROLLS[rolls[turn], 1], plays)
        if colour:
            best = best_play(black, board, colour, plays, count, PAYOFFS[colour])
        else:
            best = best_play(white, board, colour, plays, count, PAYOFFS[colour])
        write_result(board, plays, best, result)
        if result[1, OFF] == CHECKERS:
            return colour == 0
        colour = 1 - colour
    return False
