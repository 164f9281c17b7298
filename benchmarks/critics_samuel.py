"""Checkers: move counts, what alpha-beta saves, and Samuel's learner against counting pieces.

python -m benchmarks.critics_samuel
"""

import argparse
import random

from agents.checkers import match
from agents.checkers.alpha_beta import Search
from agents.checkers.polynomial import coefficients_in, load_coefficients
from agents.core import make_learner
from games.boards.checkers import CHECKERS, State
from games.boards.checkers.game import list_moves
from games.boards.checkers.kernels import Board, play

_DEPTH = 3
_OPENINGS = 200
_POSITIONS = 200


def move_count(board: Board, depth: int) -> int:
    moves = list_moves(board)
    return (
        sum(move_count(play(board, move), depth - 1) for move in moves) if depth > 1 else len(moves)
    )


def random_positions(count: int) -> list[State]:
    chooser, found = random.Random(0), list[State]()
    while len(found) < count:
        state = CHECKERS.start({})
        for _ in range(chooser.randrange(60)):
            if not state.ending:
                state = CHECKERS.after(state, chooser.choice(list_moves(state.board)))
        found += [] if state.ending else [state]
    return found


def pruning() -> tuple[int, int, int]:
    """On how many positions alpha-beta and minimax agree, and how many each visits in all."""
    search, coefficients = Search(), load_coefficients(None)
    pairs = [
        [search.best(state, coefficients, _DEPTH, prune=prune) for prune in (True, False)]
        for state in random_positions(_POSITIONS)
    ]
    pruned, whole = (sum(line.positions for line in lines) for lines in zip(*pairs, strict=True))
    return sum(first.score == second.score for first, second in pairs), pruned, whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    start = CHECKERS.start({}).board
    print("Move counts:", *(f"{move_count(start, depth):,}" for depth in range(1, 8)))
    agreed, pruned, whole = pruning()
    print(f"Alpha-beta equals minimax on {agreed} of {_POSITIONS}: {pruned:,} nodes, not {whole:,}")
    for preset in ("default", "1959"):
        for seed in range(options.seeds):
            learner = make_learner("samuel", seed=seed, preset=preset)
            games = list(learner)[-1].games
            coefficients = coefficients_in(learner.weights())
            score = match.score_against_material(coefficients, _DEPTH, _OPENINGS)
            print(
                f"{preset}, seed {seed}, {games} games: {score:.1%} of {2 * _OPENINGS} games",
                flush=True,
            )


if __name__ == "__main__":
    main()
