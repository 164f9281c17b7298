"""The kit for Pac-Man. A place is the number of a node, and pills lie four nodes apart."""

from __future__ import annotations

import functools
import importlib
import json
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any

State = SimpleNamespace

DIRECTIONS = ("N", "E", "S", "W")
settings: dict[str, Any] = {}
"""Of the game that is being played."""

_known: dict[str, Any] = {}
_NAMES = {
    name: direction
    for direction, words in zip(DIRECTIONS, ("north up", "east right", "south down", "west left"))
    for name in (direction.lower(), *words.split())
}


class Exits(dict[str, int]):
    """Nodes by direction. In a look-up, "n", "north" and "up" all mean "N"."""

    def __missing__(self, written: object) -> int:
        if (node := self.get(written)) is None:
            raise KeyError(f"the way {written!r} is closed here; open are {', '.join(self)}")
        return int(node)

    def __contains__(self, written: object) -> bool:
        return super().__contains__(_direction(written))

    def get(self, written: object, default: Any = None) -> Any:
        return super().get(_direction(written), default)


def _direction(written: object) -> str:
    """Gives "-" for none, which is the heading of a ghost in the lair."""
    if written in (None, "", "-"):
        return "-"
    if isinstance(written, str) and written.strip().lower() in _NAMES:
        return _NAMES[written.strip().lower()]
    valid = '"N" (up), "E" (right), "S" (down) or "W" (left)'
    raise ValueError(f"a direction is {valid}, not {written!r}")


class Maze:
    def __init__(self, picture: SimpleNamespace) -> None:
        self._picture, nodes = picture, picture.nodes
        self.start, self.door = picture.start, picture.door
        self._points = [(x, y) for x, y, *_neighbours in nodes]
        self._exits = [
            Exits((DIRECTIONS[way], other) for way, other in enumerate(node[2:]) if other >= 0)
            for node in nodes
        ]
        self._distances: dict[int, list[int]] = {}

    def point(self, node: int) -> tuple[int, int]:
        """Its x and y. The origin is at the top left."""
        return self._points[self._checked(node)]

    def exits(self, node: int) -> Exits:
        """The neighbouring node in each open direction."""
        return self._exits[self._checked(node)]

    def distance(self, origin: int, target: int) -> int:
        """Steps along the shortest way, tunnels included."""
        return self._steps_from(self._checked(origin))[self._checked(target)]

    def _steps_from(self, origin: int) -> list[int]:
        if origin not in self._distances:
            steps, queue = [-1] * len(self._exits), [origin]
            steps[origin] = 0
            for node in queue:
                for other in self._exits[node].values():
                    if steps[other] < 0:
                        steps[other] = steps[node] + 1
                        queue.append(other)
            self._distances[origin] = steps
        return self._distances[origin]

    def nearest(self, origin: int, targets: Iterable[int]) -> int | None:
        steps = self._steps_from(self._checked(origin))
        return min(map(self._checked, targets), key=steps.__getitem__, default=None)

    def toward(self, origin: int, target: int) -> str:
        """The first direction of the shortest way."""
        exits = self.exits(origin)
        return min(exits, key=lambda way: self.distance(target, exits[way]))

    @functools.cached_property
    def model(self) -> Any:
        return importlib.import_module("model").Model(self._picture, self._steps_from, settings)

    def _checked(self, node: int) -> int:
        if hasattr(node, "__index__") and 0 <= node < len(self._points):
            return node
        last = len(self._points) - 1
        raise ValueError(f"a node is a number from 0 to {last}, as in pacman.node, not {node!r}")


def read(line: str) -> State:
    """The line's fields, with those that it leaves out as they last were."""
    news = json.loads(line, object_hook=lambda fields: SimpleNamespace(**fields))
    if hasattr(news, "maze"):
        news.maze = Maze(news.maze)
    _known.update(vars(news))
    state = State(**_known, died=False, cleared=False, over=False)
    state.pills, state.power_pills = list(state.pills), list(state.power_pills)
    return state


def step(state: State, move: str, guess: Any = None) -> State:
    """The state one tick later. It says whether she `died`, `cleared` the maze, or all is `over`.

    Where chance would steer a ghost, `guess(state, number, ways)` does. Without it, the ghost
    takes the shortest way to her, or flees if it is edible.
    """
    return follow(state, move, 1, guess)


def follow(state: State, move: str, ticks: int = 100, guess: Any = None) -> State:
    """Steps on round corners: to the next junction, or until she dies or the ticks are up."""
    after: State = state.maze.model.follow(state, _direction(move), ticks, guess)
    return after
