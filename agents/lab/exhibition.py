"""A game for viewers that goes on from scene to scene, each stretch played by the newest agent."""

from collections import deque
from typing import Any

from agents.core import Agent, Budget
from games.core import Json, Seed, get_game, resolve_chance


class Exhibition:
    """The agent takes every seat. static/lab/exhibition.js shows the scenes."""

    def __init__(self, game: str, settings: Json, turns_per_second: float, seed: int) -> None:
        self._rules, self._settings = get_game(game), settings
        self._speed, self._seed = turns_per_second, Seed.from_text(f"exhibition {seed}")
        self._games = self._turns = 0
        self._due = 1.0
        self._state = self._rules.start(settings)
        # Scenes overlap, so that a viewer who misses one misses no turn.
        self._recent: deque[Json] = deque(maxlen=round(2 * turns_per_second) + 1)

    def scene(self, agent: Agent, seconds: float) -> Json:
        turns = list(self._recent)
        self._due += seconds * self._speed
        while self._due >= 1:
            self._due -= 1
            self._turns += 1
            turns.append({"number": self._turns, **self._take_turn(agent)})
            self._recent.append(turns[-1])
        return {"turns": turns, "turns_per_second": self._speed}

    def _take_turn(self, agent: Agent) -> Json:
        """`view` follows `action`, which is None as a game begins. `drawn` follows chance."""
        rules, action = self._rules, None
        if rules.actor(self._state) is None:
            self._games += 1
            self._state = rules.start(self._settings)
        elif self._turns > 1:
            action = self._choose(agent)
            self._state = rules.apply(self._state, action)
        view = self._view()
        self._state, draws = resolve_chance(rules, self._state, self._seed.child(self._games))
        return {"action": action, "view": view, "drawn": self._view() if draws else None}

    def _choose(self, agent: Agent) -> str:
        return agent.decide(self._state, Budget()).action

    def _view(self) -> Any:
        """A fast game overrides this to leave out what its board does not need."""
        return self._rules.view(self._state)
