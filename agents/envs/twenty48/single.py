"""`playground/2048-v0`."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from agents.envs.common import RENDER_MODES, checked_action, checked_render_mode, rendered
from agents.envs.twenty48.batch import Batch
from agents.envs.twenty48.kernels import step_one
from games.core import Json
from games.twenty48 import DIRECTIONS, TWENTY48, State


class Twenty48Env(gymnasium.Env[NDArray[np.uint8], Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}
    action_names = DIRECTIONS

    def __init__(
        self, render_mode: str | None = None, one_hot: bool = False, **settings: Any
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._batch = Batch(1, one_hot, settings)
        self._seeded_from: np.random.Generator | None = None
        self.observation_space = self._batch.observation_space()
        self.action_space = gymnasium.spaces.Discrete(len(DIRECTIONS))

    @property
    def game_state(self) -> State:
        return self._batch.state(0)

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[NDArray[np.uint8], Json]:
        super().reset(seed=seed)
        # Otherwise chance runs on, as it must in the vector's kernel, so both play the same games.
        if self._seeded_from is not self.np_random:
            self._seeded_from = self.np_random
            self._batch.seed(0, self.np_random)
        self._batch.reset(np.ones(1, np.bool_))
        return self._observed(0)

    def step(self, action: Any) -> tuple[NDArray[np.uint8], float, bool, bool, Json]:
        direction = checked_action(action, len(DIRECTIONS))
        reward, terminated, truncated, score = step_one(*self._batch.arguments, direction)
        observation, info = self._observed(score)
        return observation, reward, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        return self._batch.masks.ravel().astype(np.bool_)

    def render(self) -> Any:
        return rendered(self.render_mode, TWENTY48, self.game_state)

    def _observed(self, score: int) -> tuple[NDArray[np.uint8], Json]:
        if self.render_mode == "human":
            self.render()
        batch = self._batch
        info = {"action_mask": batch.masks.flatten(), "score": score}
        return batch.observation(batch.boards.reshape(batch.shape)), info
