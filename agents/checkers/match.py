"""Games between two polynomials, from random openings."""

import random
from collections.abc import Iterator, Sequence

from agents.checkers.alpha_beta import Line, Search
from agents.checkers.polynomial import Coefficients, material_only
from agents.core.estimates import Estimate, estimate_share
from games.boards.checkers import CHECKERS, State
from games.boards.checkers.game import list_moves

OPENING_PLIES = 4


def random_opening(chooser: random.Random) -> State:
    state = CHECKERS.start({})
    for _ in range(OPENING_PLIES):
        state = CHECKERS.after(state, chooser.choice(list_moves(state.board)))
    return state


def play(
    state: State, sides: Sequence[Coefficients], depth: int, search: Search, chooser: random.Random
) -> Iterator[tuple[State, Line | None]]:
    """Each state with its search, and last the finished state. `sides` may change meanwhile."""
    while not state.ending:
        line = search.best(state, sides[state.plies % 2], depth, shuffle=chooser.getrandbits(32))
        yield state, line
        state = CHECKERS.after(state, line.moves[0])
    yield state, None


def points_of(finished: State, seat: int) -> float:
    assert finished.ending
    return 0.5 if finished.ending.winner is None else float(finished.ending.winner == seat)


def results(
    first: Coefficients, second: Coefficients, depth: int, openings: int
) -> list[tuple[float, float]]:
    """The first's points with each colour, from distinct openings that never change."""
    chooser, search = random.Random("openings"), Search()
    starts: dict[object, State] = {}
    while len(starts) < openings:
        start = random_opening(chooser)
        starts[start.board] = start

    def points(number: int, start: State, seat: int) -> float:
        sides = (second, first) if seat else (first, second)
        *_, (finished, _) = play(start, sides, depth, search, random.Random(2 * number + seat))
        return points_of(finished, seat)

    return [(points(*each, 0), points(*each, 1)) for each in enumerate(starts.values())]


def score_against_material(coefficients: Coefficients, depth: int, openings: int) -> Estimate:
    """The share of the points at equal depth, with draws counting half."""
    pairs = results(coefficients, material_only(), depth, openings)
    return estimate_share([sum(pair) / 2 for pair in pairs])
