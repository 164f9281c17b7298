"""`playground/Backgammon-v0`: the learner has seat 0, and one of our agents seat 1."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from agents.core import Budget, make_agent
from agents.envs.common import RENDER_MODES, checked_count, checked_render_mode, draw_seed
from agents.envs.encodings.backgammon import BackgammonEncoding
from agents.envs.episode import MAX_STEPS, Episode
from games.backgammon import BACKGAMMON, State
from games.core import Json
from games.core.user_code import CodeError

Inputs = NDArray[np.float32]


class BackgammonEnv(gymnasium.Env[Inputs, Any]):
    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}

    def __init__(
        self,
        render_mode: str | None = None,
        level: str = "beginner",
        max_steps: int = MAX_STEPS,
        **settings: Any,
    ) -> None:
        self.render_mode = checked_render_mode(render_mode)
        self._encoding = BackgammonEncoding(BACKGAMMON, settings)
        self._max_steps = checked_count("max_steps", max_steps)
        self._level = level
        make_agent("backgammon", level)  # Refuses an unknown level now, not at the first reset.
        self.observation_space = self._encoding.observation_space
        self.action_space = gymnasium.spaces.Discrete(self._encoding.action_count)

    @property
    def game_state(self) -> State:
        state: State = self._episode.state
        return state

    def reset(self, *, seed: int | None = None, options: Json | None = None) -> tuple[Inputs, Json]:
        super().reset(seed=seed)
        chance = draw_seed(self.np_random)
        self._opponent = make_agent("backgammon", self._level, seed=chance.for_agents)
        self._episode = Episode(self._encoding, chance, self._max_steps)
        self._let_opponent_play()
        if self._episode.is_over:
            raise CodeError("from this position, the game has ended before seat 0 could act")
        return self._observed()

    def step(self, action: Any) -> tuple[Inputs, float, bool, bool, Json]:
        episode = self._episode
        episode.choose(action)
        self._let_opponent_play()
        observation, info = self._observed()
        reward = episode.collect_reward()
        return observation, reward, episode.is_terminated, episode.is_truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episode.mask(0).astype(np.bool_)

    def legal_actions(self) -> dict[int, str]:
        return self._episode.legal(0)

    def render(self) -> Any:
        return self._episode.render(self.render_mode)

    def _let_opponent_play(self) -> None:
        episode = self._episode
        while episode.seat == 1 and not episode.is_terminated:
            episode.apply(self._opponent.decide(episode.state, Budget()).action)

    def _observed(self) -> tuple[Inputs, Json]:
        if self.render_mode == "human":
            self.render()
        episode = self._episode
        return episode.observe(0), {"action_mask": episode.mask(0), **episode.info(0)}
