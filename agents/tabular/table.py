"""A value for each state of a one-file game, and the agent that plays by it."""

import hashlib
import random
from typing import Any, Self

import numpy as np

from agents.core import Budget, Candidate, Decision
from agents.core.learner import Arrays
from agents.search.values import final_value
from games.core import CHANCE, InputError, TurnGame
from games.core.state_keys import contents

MAX_STATES = 2_000_000


class ValueTable:
    """Values are for seat 0: from -1 to 1, or the final score in a game for one.

    A state that was never met is worth 0. A full table takes no new states.
    """

    def __init__(self, game: TurnGame[Any]) -> None:
        self._game = game
        self._values: dict[int, float] = {}

    def __len__(self) -> int:
        return len(self._values)

    def __getitem__(self, state: Any) -> float:
        if self._game.actor(state) is None:
            return final_value(self._game, state, 0)
        return self._values.get(state_number(state), 0.0)

    def __setitem__(self, state: Any, value: float) -> None:
        if (number := state_number(state)) in self._values or len(self) < MAX_STATES:
            self._values[number] = value

    def arrays(self) -> Arrays:
        return {
            "states": np.fromiter(self._values, np.uint64, len(self)),
            "values": np.fromiter(self._values.values(), np.float64, len(self)),
        }

    @classmethod
    def from_arrays(cls, game: TurnGame[Any], arrays: Arrays) -> Self:
        """Raises InputError."""
        states, values = (arrays.get(name, np.array(None)) for name in ("states", "values"))
        is_shaped = states.ndim == 1 and states.shape == values.shape and len(states) <= MAX_STATES
        is_typed = states.dtype == np.uint64 and values.dtype == np.float64
        if not (is_shaped and is_typed and np.isfinite(values).all()):
            raise InputError("the table is damaged")
        table = cls(game)
        table._values = dict(zip(states.tolist(), values.tolist(), strict=True))
        return table


class TableAgent:
    """Takes the move that leads to the best state for its seat."""

    def __init__(self, game: TurnGame[Any], table: ValueTable, seed: int = 0) -> None:
        self._game, self._table, self._random = game, table, random.Random(seed)

    def decide(self, state: Any, budget: Budget) -> Decision:
        if (seat := self._game.actor(state)) is None or seat == CHANCE:
            raise InputError("there is no move to make")
        sign = -1 if seat else 1
        options = [
            Candidate(action, sign * self._table[self._game.apply(state, action)] + 0.0)
            for action in self._game.legal_actions(state)
        ]
        self._random.shuffle(options)  # Equal moves take turns.
        options.sort(key=lambda option: -option.value)
        return Decision(options[0].action, tuple(options), depth=1, positions=len(options))


def state_number(state: Any) -> int:
    """64 bits that name a state in every process. Stored tables depend on it."""
    return int.from_bytes(hashlib.blake2b(ascii(contents(state)).encode(), digest_size=8).digest())
