"""What lies ahead in a game of the default agent: its danger, and the chance of the next milestone.

The network knows how often its own 1-ply games get through each stage. A search loses fewer, so
those chances are raised to the power that makes whole games come out as they were measured.
"""

import functools
import math
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from agents.core import Budget
from agents.twenty48.bitboard import TOP
from agents.twenty48.network import STAGE_SUM, load_network, stage_of
from agents.twenty48.player import problem_of
from agents.twenty48.scaling import scale_down
from agents.twenty48.selective import new_tree, search
from games.twenty48 import DIRECTIONS, State

STRENGTH = Path(__file__).with_name("strength.json")
"""Written by benchmarks/twenty48_strength.py."""

_FIRST_MILESTONE = 2048
_LAST_TILE = 2 << TOP


class Strength(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Whole games of the default agent at `ms` a move, or at so many `plies`."""

    ms: float | None = None
    plies: int | None = None
    games: int
    mean: int
    margin: int
    reached: dict[int, float]  # the share of games with each tile


class Outlook(NamedTuple):
    """Past 32768, a milestone is the largest tile that is missing `beside` the larger ones."""

    milestone: int
    beside: tuple[int, ...]
    chance: float
    danger: float


@functools.cache
def measured_strengths() -> list[Strength]:
    return msgspec.json.decode(STRENGTH.read_bytes(), type=list[Strength])


class Forecaster:
    """Values by the shipped network alone. Its methods return None where that does not apply.

    A danger is the chance that play at 1-ply loses within about 300 moves. For one thread.
    """

    def __init__(self) -> None:
        self._network = load_network()
        self._tree = new_tree(self._network, 0)

    def dangers(self, state: State) -> dict[str, float] | None:
        """After each legal direction."""
        if (problem := problem_of(scale_down(state))) is None:
            return None
        risks = search(self._tree, *problem, 0).risks
        return {name: risk for name, risk in zip(DIRECTIONS, risks, strict=True) if risk <= 1}

    def outlook(self, state: State, budget: Budget) -> Outlook | None:
        scaled = scale_down(state)
        if (problem := problem_of(scaled)) is None:
            return None
        danger = min(search(self._tree, *problem, 0).risks)
        tiles = {tile // scaled.scale for tile in state.cells}
        milestone, beside = _next_milestone(tiles)
        goal = _LAST_TILE if beside else milestone
        survival = self._network.survival()
        # The danger stands for the next half stage or so.
        ahead = survival[stage_of(problem.board) + 1 : goal // STAGE_SUM + 1]
        chance = (1 - min(danger, 1.0)) * float(np.prod(ahead))
        return Outlook(
            milestone * scaled.scale,
            tuple(tile * scaled.scale for tile in beside),
            chance ** _power(_nearest_strength(budget), goal),
            min(danger, 1.0),
        )


def _next_milestone(tiles: set[int]) -> tuple[int, tuple[int, ...]]:
    milestone, beside = max(tiles), []
    if milestone < _LAST_TILE:
        return max(2 * milestone, _FIRST_MILESTONE), ()
    while milestone in tiles:
        beside.append(milestone)
        milestone //= 2
    return milestone, tuple(beside)


def _nearest_strength(budget: Budget) -> Strength:
    rows = measured_strengths()
    if by_plies := [row for row in rows if row.plies and row.plies == budget.plies]:
        return by_plies[0]
    ms = 1000 * (budget.seconds or 0.002)
    return min((row for row in rows if row.ms), key=lambda row: abs(math.log((row.ms or ms) / ms)))


def _power(strength: Strength, goal: int) -> float:
    """Rare losses on the way to smaller tiles cannot be measured, so they follow 16384."""
    tile = max(goal, _LAST_TILE // 2)
    tries = strength.games * strength.reached[tile // 2]
    made = (strength.games * strength.reached[tile] + 0.5) / (tries + 1)
    stages = slice(tile // 2 // STAGE_SUM + 1, tile // STAGE_SUM + 1)
    return math.log(made) / float(np.log(load_network().survival()[stages]).sum())
