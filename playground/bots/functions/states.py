"""Rebuilds the rules' own state from the turns that a bot's socket gets with `states=1`."""

from typing import Any

import numpy as np

from games.core import Json, get_game, get_tick_game, tick_game_names


class StateFollower:
    """For one game, from its `start` message on."""

    def __init__(self, game: str, settings: Json) -> None:
        self._rules: Any = (get_tick_game if game in tick_game_names() else get_game)(game)
        self._start = self._state = self._rules.start(settings)

    def state_of(self, turn: Json) -> Any:
        """Raises InputError if the server has other rules."""
        if "record" in turn:  # The ghosts' chance is secret, so Pac-Man cannot be replayed.
            kind = self._start.record().dtype
            record = np.frombuffer(bytearray.fromhex(turn["record"]), kind)[0]
            return self._start.of(self._start.settings, record)
        state = self._state if turn["since"] else self._start
        for action in turn["history"]:
            state = self._rules.apply(state, action)
        self._state = state
        return state
