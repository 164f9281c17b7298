"""What `gymnasium.make_vec` makes of 2048. From a seed, it plays what `SyncVectorEnv` would."""

import sys
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from agents.envs.common import RENDER_MODES, checked_count, checked_render_mode, rendered
from agents.envs.twenty48.batch import Batch
from agents.envs.twenty48.kernels import Flags, step_all
from games.core import Json
from games.core.user_code import CodeError
from games.twenty48 import DIRECTIONS, TWENTY48

Observations = NDArray[np.uint8]


class Twenty48VectorEnv(VectorEnv[Observations, Any, NDArray[Any]]):
    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        one_hot: bool = False,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        **settings: Any,
    ) -> None:
        self.num_envs = checked_count("num_envs", num_envs)
        self.render_mode = checked_render_mode(render_mode)
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = {
            "render_modes": RENDER_MODES,
            "render_fps": 4,
            "autoreset_mode": self._mode,
        }
        self._most_steps = sys.maxsize
        if max_episode_steps is not None:
            self._most_steps = checked_count("max_episode_steps", max_episode_steps)
        self._batch = Batch(self.num_envs, one_hot, settings)
        self._ended = np.zeros((2, self.num_envs), np.bool_)
        self._everyone = np.ones(self.num_envs, np.bool_)
        self._has_begun = False
        self.single_observation_space = self._batch.observation_space()
        self.single_action_space = spaces.Discrete(len(DIRECTIONS))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Json | None = None
    ) -> tuple[Observations, Json]:
        """Game i gets the seed `seed + i`. `options["reset_mask"]` chooses which games begin."""
        chosen = np.array((options or {}).get("reset_mask", self._everyone))
        if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
            raise CodeError(f"reset_mask is an array of {self.num_envs} booleans")
        if not (self._has_begun or chosen.all()):
            raise ResetNeeded("The first reset() must begin all games.")
        seeds = self._seeds(seed)
        for game in np.flatnonzero(chosen).tolist():
            if seeds[game] is not None or not self._has_begun:
                self._batch.seed(game, seeding.np_random(seeds[game])[0])
        self._has_begun = True
        self._begin(chosen)
        return self._observations(), self._infos(chosen)

    def step(self, actions: Any) -> tuple[Observations, NDArray[np.float64], Flags, Flags, Json]:
        if not self._has_begun or (self._mode is AutoresetMode.DISABLED and self._ended.any()):
            raise ResetNeeded("Call reset() first, and without autoreset for each ended game.")
        actions, rewards = np.asarray(actions), np.empty(self.num_envs)
        if not (
            actions.shape == rewards.shape
            and actions.dtype.kind in "iu"
            and step_all(
                *self._batch.arguments,
                actions.astype(np.int64),
                self._most_steps,
                rewards,
                self._ended,
            )
        ):
            raise CodeError(f"the actions are {self.num_envs} whole numbers from 0 to 3")
        terminated, truncated = self._ended.copy()
        finals = {}
        if self._mode is AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            finals = self._finals(ended)
            self._begin(ended)
        infos = self._infos(self._everyone) | finals
        return self._observations(), rewards, terminated, truncated, infos

    def action_masks(self) -> Flags:
        return self._batch.masks.astype(np.bool_)

    def render(self) -> tuple[Any, ...]:
        states = map(self._batch.state, range(self.num_envs))
        return tuple(rendered(self.render_mode, TWENTY48, state) for state in states)

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            return range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise CodeError(f"a list of seeds has one for each of the {self.num_envs} games")
        return seed

    def _begin(self, chosen: Flags) -> None:
        self._batch.reset(chosen)
        self._ended[:, chosen] = False

    def _observations(self) -> Observations:
        if self.render_mode == "human":
            self.render()
        return self._batch.observation(self._batch.boards.reshape(-1, *self._batch.shape))

    def _infos(self, chosen: Flags) -> Json:
        """A key with an underscore says which games have that entry."""
        return {
            "action_mask": self._batch.masks.copy(),
            "_action_mask": chosen.copy(),
            "score": self._batch.counters["score"].copy(),
            "_score": chosen.copy(),
        }

    def _finals(self, ended: Flags) -> Json:
        batch, observations = self._batch, np.full(self.num_envs, None, object)
        for game in np.flatnonzero(ended):
            observations[game] = batch.observation(batch.boards[game].reshape(batch.shape))
        return {
            "final_obs": observations,
            "_final_obs": ended.copy(),
            "final_info": self._infos(ended),
            "_final_info": ended.copy(),
        }
