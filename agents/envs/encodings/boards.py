"""Checkers and the grid games, with the planes and moves of KLENT's networks."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from agents.envs.encodings.base import Choice, Encoding, Steps
from agents.klent.simulator import get_simulator
from games.core import Json, TurnGame


class BoardEncoding(Encoding):
    """The planes are the mover's. One more, the last, says whether the observer is the mover."""

    def __init__(self, game: TurnGame[Any], settings: Json) -> None:
        super().__init__(game, settings)
        self._simulator = get_simulator(game.name, settings)
        layout = self._simulator.layout
        self.action_count = layout.actions
        shape = layout.rows, layout.columns, layout.planes + 1
        self.observation_space = spaces.Box(0, 1, shape, np.int8)

    def choices(self, state: Any, begun: Steps) -> dict[int, Choice]:
        names: dict[int, list[str]] = {}
        complete = {}
        for action, steps in self._simulator.action_steps(state).items():
            if steps[: len(begun)] == begun:
                names.setdefault(steps[len(begun)], []).append(action)
                complete[steps[len(begun)]] = action if len(steps) == len(begun) + 1 else None
        return {step: Choice(" or ".join(each), complete[step]) for step, each in names.items()}

    def observe(self, state: Any, begun: Steps, seat: int) -> NDArray[np.int8]:
        planes = self._simulator.observe(self._simulator.load(state, [begun])).planes
        observation = np.empty(self.observation_space.shape, np.int8)
        observation[..., :-1] = planes.reshape(*observation.shape[:2], -1) != 0
        observation[..., -1] = state.plies % 2 == seat
        return observation
