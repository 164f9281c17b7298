"""Any game for two, from its view alone. Seeded random games show what its views can hold."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from agents.envs.encodings.base import Choice, Encoding, Steps
from games.core import CHANCE, Json, TurnGame
from games.core.errors import quoted
from games.core.user_code import CodeError
from games.pictures.grid import GRID_KEYS, grid_symbols

Path = tuple[Any, ...]
"""The keys and indices that lead to a number in a view, or to a letter and then that letter."""

_SURVEYED_STATES, _LONGEST_SURVEYED_GAME = 3000, 500
_MOST_INPUTS, _MOST_PLANES = 1024, 64
_LIMIT = 100
"""A number is divided by the largest that the random games gave it, and cut off here."""


class ViewEncoding(Encoding):
    def __init__(self, game: TurnGame[Any], settings: Json) -> None:
        super().__init__(game, settings)
        states = list(_random_states(game, self.opening))
        self._number_actions([game.legal_actions(each) for each in states if self._has_turn(each)])
        views = [game.view(state) for state in states]
        self._grid = _common_grid(views)
        cells = (grid_symbols(view) or () for view in views) if self._grid else ()
        symbols = Counter(symbol for each in cells for symbol in each)
        self._symbols = _numbered(sorted(each for each, _ in symbols.most_common(_MOST_PLANES)))
        self._scales = _scales([self._facts(view) for view in views], bool(self._grid))
        depth = len(self._symbols) + len(self._scales) + 3
        lowest, highest = (-_LIMIT, _LIMIT) if self._scales else (0, 1)
        self.observation_space = spaces.Box(lowest, highest, (*self._grid, depth), np.float32)

    def choices(self, state: Any, begun: Steps) -> dict[int, Choice]:
        found, spare = {}, iter(range(len(self._numbers), self.action_count))
        for action in self.game.legal_actions(state):
            number = self._numbers[action] if action in self._numbers else next(spare, None)
            if number is None:
                raise CodeError(
                    f"{self.game.name} has no number for the action {quoted(action)}; list every "
                    "action that can be legal in the attribute `actions` of its GAME"
                )
            found[number] = Choice(action, action)
        return found

    def observe(self, state: Any, begun: Steps, seat: int) -> NDArray[np.float32]:
        view = self.game.view(state)
        observation = np.zeros(self.observation_space.shape, np.float32)
        if self._grid:
            if _common_grid([view]) != self._grid:
                raise CodeError(f"the grid of {self.game.name} has changed its size")
            for cell, symbol in enumerate(grid_symbols(view) or ()):
                if symbol in self._symbols:
                    observation[*divmod(cell, self._grid[1]), self._symbols[symbol]] = 1
        facts = self._facts(view)
        scaled = [facts.get(path, 0) / scale for path, scale in self._scales.items()]
        others = [*scaled, seat == 0, seat == 1, self.game.actor(state) == seat]
        observation[..., len(self._symbols) :] = np.clip(others, -_LIMIT, _LIMIT)
        return observation

    def _has_turn(self, state: Any) -> bool:
        return self.game.actor(state) not in (None, CHANCE)

    def _number_actions(self, seen: list[Sequence[str]]) -> None:
        """Without a list, there are spare numbers for the actions that no random game has met."""
        declared = getattr(getattr(self.game, "own", self.game), "actions", None)
        if declared is None or callable(declared):
            names = {action for actions in seen for action in actions}
            self._numbers = _numbered(sorted(names, key=lambda name: (len(name), name)))
            self.action_count = len(names) + max(map(len, seen), default=1)
        else:
            self._numbers = _numbered(list(dict.fromkeys(declared)))
            self.action_count = len(self._numbers)

    def _facts(self, view: Json) -> dict[Path, float]:
        rest = {key: each for key, each in view.items() if not (self._grid and key in GRID_KEYS)}
        return dict(_leaves(rest, ()))


def _random_states(game: TurnGame[Any], opening: Any) -> Iterator[Any]:
    # Of `Random`, only `random()` is promised to stay the same in later versions of Python.
    chance, state, length = random.Random(0).random, opening, 0
    for _ in range(_SURVEYED_STATES):
        yield state
        if (actor := game.actor(state)) is None or length == _LONGEST_SURVEYED_GAME:
            state, length = opening, 0
            continue
        actions = list(
            dict(game.chance_outcomes(state)) if actor == CHANCE else game.legal_actions(state)
        )
        state, length = game.apply(state, actions[int(chance() * len(actions))]), length + 1


def _common_grid(views: list[Json]) -> tuple[int, ...]:
    """The rows and columns, if all views are grids of one size."""
    shapes = {(view["rows"], view["columns"]) if grid_symbols(view) else () for view in views}
    return shapes.pop() if len(shapes) == 1 else ()


def _leaves(value: Any, path: Path) -> Iterator[tuple[Path, float]]:
    if isinstance(value, str):
        yield from (((*path, index, letter), 1) for index, letter in enumerate(value))
    elif isinstance(value, Mapping | Sequence):
        for key, each in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _leaves(each, (*path, key))
    elif value is not None:
        # So that 0 differs from nothing.
        yield (*path, None), 1
        yield path, float(value)


def _scales(surveyed: list[dict[Path, float]], is_grid: bool) -> dict[Path, float]:
    """The largest size of each fact that varies. Of too many, the most frequent are kept."""
    counts = Counter(path for facts in surveyed for path in facts)
    most = _MOST_PLANES if is_grid else _MOST_INPUTS
    scales: dict[Path, float] = {}
    for path, _ in counts.most_common():
        if len(scales) < most and len(values := {each.get(path, 0) for each in surveyed}) > 1:
            scales[path] = max(map(abs, values))
    return scales


def _numbered(names: list[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names)}
