"""A state as the kernels want it: exponents, scaled so that the smallest tile in play is a 2."""

import functools
from typing import NamedTuple

import numpy as np

from agents.core import Candidate, Decision
from agents.twenty48.jit import Bytes, Doubles
from games.core import Json
from games.twenty48 import DIRECTIONS, SpawnRule, State


class Spawns(NamedTuple):
    exponents: Bytes
    chances: Doubles


class ScaledBoard(NamedTuple):
    """A game that spawns 8s and 16s is the game of 2s and 4s with `scale` 4."""

    size: int
    exponents: list[int]
    spawns: Spawns
    scale: int


def scale_down(state: State) -> ScaledBoard:
    rule = state.rules.spawn
    smallest = rule[0][0]
    if smallest > 2:
        smallest = min(smallest, min(filter(None, state.cells), default=smallest))
    exponents = [(tile // smallest).bit_length() for tile in state.cells]
    return ScaledBoard(state.rules.size, exponents, _spawns(rule, smallest), smallest // 2)


@functools.lru_cache(maxsize=64)
def _spawns(rule: SpawnRule, smallest: int) -> Spawns:
    total = sum(weight for _, weight in rule)
    return Spawns(
        np.array([(tile // smallest).bit_length() for tile, _ in rule], np.uint8),
        np.array([weight / total for _, weight in rule]),
    )


def decision(
    values: dict[str, float], *, depth: int, positions: int, seconds: float, details: Json
) -> Decision:
    """Rank the legal directions. Ties go to the earlier one; with none, the game ends."""
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    candidates = tuple([Candidate(direction, values[direction], depth) for direction in ranked])
    return Decision(ranked[0] if ranked else "end", candidates, depth, positions, seconds, details)


def legal_values(values: tuple[float, ...] | Doubles, scale: float) -> dict[str, float]:
    """Name the values of N, E, S and W, where minus infinity marks an illegal move."""
    pairs = zip(DIRECTIONS, values, strict=True)
    return {direction: float(value) * scale for direction, value in pairs if value > -np.inf}
