"""Two agents that look at nothing but the next slide."""

import time

from agents.core import Budget, Decision
from agents.twenty48.problem import decision
from games.twenty48 import State, slide

_TOWARDS_CORNER = {"S": 4.0, "W": 3.0, "E": 2.0, "N": 1.0}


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
