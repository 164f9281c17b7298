"""PettingZoo's interface, in which agents act in turn, for any game for two."""

import copy
import os
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from agents.envs.common import RENDER_MODES, checked_count, checked_render_mode, draw_seed
from agents.envs.encodings.choice import encoding_of
from agents.envs.episode import MAX_STEPS, Episode
from games.core import Json, TurnGame

PLAYERS = "player_0", "player_1"


class TwoPlayerEnv(AECEnv[str, Json, Any]):
    def __init__(
        self,
        game: str | os.PathLike[str] | TurnGame[Any],
        render_mode: str | None = None,
        max_steps: int = MAX_STEPS,
        **settings: Any,
    ) -> None:
        encoding = encoding_of(game, settings)
        self.metadata = {
            "name": f"{encoding.game.name}_v0",
            "render_modes": RENDER_MODES,
            "render_fps": 2,
            "is_parallelizable": False,
        }
        self.render_mode = checked_render_mode(render_mode)
        self._encoding, self._max_steps = encoding, checked_count("max_steps", max_steps)
        self._random = np.random.default_rng()
        self.possible_agents = list(PLAYERS)
        mask = spaces.Box(0, 1, (encoding.action_count,), np.int8)
        space = spaces.Dict(observation=encoding.observation_space, action_mask=mask)
        self.observation_spaces = {player: copy.deepcopy(space) for player in PLAYERS}
        self.action_spaces = {player: spaces.Discrete(encoding.action_count) for player in PLAYERS}

    @property
    def game_state(self) -> Any:
        return self._episode.state

    def observation_space(self, agent: str) -> spaces.Space[Json]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self._episode = Episode(self._encoding, draw_seed(self._random), self._max_steps)
        self.agents = list(PLAYERS)
        self._cumulative_rewards = dict.fromkeys(PLAYERS, 0.0)
        self.agent_selection = PLAYERS[0]
        self._report()

    def step(self, action: Any) -> None:
        if self._episode.is_over:
            self._was_dead_step(action)
            return
        self._episode.choose(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        self._report()

    def observe(self, agent: str) -> Json:
        seat = PLAYERS.index(agent)
        return {"observation": self._episode.observe(seat), "action_mask": self._episode.mask(seat)}

    def action_masks(self) -> NDArray[np.bool_]:
        return self._episode.mask(PLAYERS.index(self.agent_selection)).astype(np.bool_)

    def legal_actions(self) -> dict[int, str]:
        return self._episode.legal(PLAYERS.index(self.agent_selection))

    def render(self) -> Any:
        return self._episode.render(self.render_mode)

    def close(self) -> None:
        """Nothing is held open."""

    def _report(self) -> None:
        episode = self._episode
        reward = episode.collect_reward()
        self.rewards = dict(zip(PLAYERS, (reward, 0.0 - reward), strict=True))
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(PLAYERS, episode.is_terminated)
        self.truncations = dict.fromkeys(PLAYERS, episode.is_truncated)
        self.infos = {player: episode.info(seat) for seat, player in enumerate(PLAYERS)}
        if episode.seat is not None:
            self.agent_selection = PLAYERS[episode.seat]
        if self.render_mode == "human":
            self.render()
