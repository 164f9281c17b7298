"""Players without a value function: by the next slide alone, or by random rollouts."""

import math
import time

import numpy as np

from agents.core import Budget, Decision
from agents.twenty48 import grid
from agents.twenty48.jit import Bytes, Doubles, Words, kernel, random_below
from agents.twenty48.scaling import Spawns, decision, legal_values, scale_down
from games.core.splitmix import new_counter
from games.twenty48 import State, slide

_TOWARDS_CORNER = {"S": 4.0, "W": 3.0, "E": 2.0, "N": 1.0}

_ROLLOUTS = 100
_ROLLOUTS_PER_CALL = 4
# Random play on a large board would go on for millions of moves.
_HORIZON = 60
_TICKETS = 1 << 30


class Greedy:
    """Takes the most points now."""

    def decide(self, state: State, budget: Budget) -> Decision:
        started = time.perf_counter()
        return _looked_once(_points(state), started, "move points")


class Corner:
    """Keeps its tiles in the bottom left corner: down if it can, else left, right, up."""

    def decide(self, state: State, budget: Budget) -> Decision:
        started = time.perf_counter()
        values = {direction: _TOWARDS_CORNER[direction] for direction in _points(state)}
        return _looked_once(values, started, "preference")


def _points(state: State) -> dict[str, float]:
    slides = {direction: slide(state.cells, direction) for direction in _TOWARDS_CORNER}
    return {
        name: float(after.points) for name, after in slides.items() if after.cells != state.cells
    }


def _looked_once(values: dict[str, float], started: float, meaning: str) -> Decision:
    seconds = time.perf_counter() - started
    details = {"values": meaning}
    return decision(values, depth=1, positions=len(values), seconds=seconds, details=details)


class MonteCarlo:
    """Tries each direction, goes on at random many times, and averages the points.

    A rollout ends with the game, or after the budget's plies.
    """

    def __init__(self, seed: int) -> None:
        self._random = new_counter(seed)

    def decide(self, state: State, budget: Budget) -> Decision:
        started = time.perf_counter()
        scaled = scale_down(state)
        horizon = _HORIZON if budget.plies is None else max(1, min(budget.plies, _HORIZON))
        allowed = math.inf if budget.seconds is None else budget.seconds
        boards = np.array([scaled.exponents] * 3, np.uint8)
        lines, totals = grid.line_table(scaled.size), np.zeros(4)
        rollouts = positions = 0
        while True:
            positions += _sample(boards, lines, scaled.spawns, horizon, self._random, totals)
            rollouts += _ROLLOUTS_PER_CALL
            seconds = time.perf_counter() - started
            with_next_call = seconds * (1 + _ROLLOUTS_PER_CALL / rollouts)
            if rollouts >= _ROLLOUTS or horizon == 1 or with_next_call > allowed:
                break
        return decision(
            legal_values(totals, scaled.scale / rollouts),
            depth=horizon,
            positions=positions,
            seconds=seconds,
            details={"values": "rollout points", "rollouts": rollouts},
        )


@kernel
def _sample(
    boards: Bytes, lines: Bytes, spawns: Spawns, horizon: int, random: Words, totals: Doubles
) -> int:
    """Add rollouts from `boards[0]` to each direction's total. Return the moves made."""
    moves = 0
    for direction in range(4):
        for _ in range(_ROLLOUTS_PER_CALL):
            moved, points = grid.slide(boards[0], boards[1], lines[direction])
            if not moved:
                totals[direction] = -np.inf
                break
            later, made = _roll_out(boards[1], boards[2], lines, spawns, horizon - 1, random)
            totals[direction] += points + later
            moves += 1 + made
    return moves


@kernel
def _roll_out(
    board: Bytes, spare: Bytes, lines: Bytes, spawns: Spawns, moves: int, random: Words
) -> tuple[float, int]:
    total = 0.0
    for made in range(moves):
        _spawn(board, spawns, random)
        untried = 0b1111
        moved, points = False, 0.0
        while untried and not moved:
            direction = random_below(random, 4)
            if untried >> direction & 1:
                untried ^= 1 << direction
                moved, points = grid.slide(board, spare, lines[direction])
        if not moved:
            return total, made
        total += points
        board, spare = spare, board
    return total, moves


@kernel
def _spawn(board: Bytes, spawns: Spawns, random: Words) -> None:
    ticket = random_below(random, _TICKETS) / _TICKETS
    kind = 0
    while kind < len(spawns.chances) - 1 and ticket >= spawns.chances[kind]:
        ticket -= spawns.chances[kind]
        kind += 1
    grid.fill_empty(board, random_below(random, grid.count_empty(board)), spawns.exponents[kind])
