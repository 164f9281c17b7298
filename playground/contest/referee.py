"""One game by the contest's rules: rounds, their limit, and answers that change nothing."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from games.core import IllegalAction, Json
from games.twenty48 import DIRECTIONS, TWENTY48, State, format_board

# Without a round limit, a bot that repeats an impossible move would play for ever.
MAX_INVALID_IN_A_ROW = 1000

Player = Callable[[str], str | None]
"""Answers a board line, or gives up with None."""

Spawner = Callable[[State], State]
"""Adds the tiles that are due."""


@dataclass(slots=True)
class Heat:
    """One game. A `limit` of 0 means no limit."""

    state: State
    spawner: Spawner
    seed: int
    limit: int
    round: int = 0
    invalid_in_a_row: int = 0
    given_up: bool = False
    seconds: float = 0.0
    slowest: float = 0.0

    def __post_init__(self) -> None:
        self.state = self.spawner(self.state)

    @property
    def line(self) -> str:
        return format_board(self.state.cells)

    @property
    def valid(self) -> bool:
        """Whether the latest answer moved."""
        return self.invalid_in_a_row == 0

    @property
    def invalid(self) -> int:
        return self.round - self.state.moves

    @property
    def ending(self) -> str | None:
        if TWENTY48.actor(self.state) is None:
            return "stuck"
        if self.given_up:
            return "quit"
        if not self.limit and self.invalid_in_a_row >= MAX_INVALID_IN_A_ROW:
            return "stalled"
        return "limit" if 0 < self.limit <= self.round else None

    def play_round(self, player: Player) -> str | None:
        """Ask for one answer and return it. An invalid one uses the round and adds no tile."""
        line, asked = self.line, time.perf_counter()
        answer = player(line)
        if answer is None:
            self.given_up = True
            return None
        seconds = time.perf_counter() - asked
        if self.round:  # The first answer waits for the bot to start.
            self.seconds += seconds
            self.slowest = max(self.slowest, seconds)
        self.round += 1
        self.invalid_in_a_row = 0 if self._move(answer) else self.invalid_in_a_row + 1
        return answer

    def result(self) -> Json:
        return {
            "seed": f"0x{self.seed:X}",
            "points": self.state.score,
            "best": max(self.state.cells),
            "rounds": self.round,
            "invalid": self.invalid,
            "ending": self.ending,
            "mean_ms": 1000 * self.seconds / max(1, self.round - 1),
            "slowest_ms": 1000 * self.slowest,
        }

    def _move(self, answer: str) -> bool:
        if not is_direction(answer):
            return False
        try:
            self.state = self.spawner(TWENTY48.apply(self.state, answer.upper()))
        except IllegalAction:
            return False
        return True


def is_direction(answer: str) -> bool:
    return answer.isascii() and answer.upper() in DIRECTIONS
