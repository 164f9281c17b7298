"""What a game of Pac-Man can be played with."""

import functools
from typing import Annotated, Literal, get_args

import msgspec

from games.core import InvalidSettings
from games.pacman.layout import Layout, MazeError
from games.pacman.maze_files import own_mazes, read_maze

RuleSet = Literal["arcade", "competition"]
# In the order of the team numbers in `records`.
Team = Literal["random", "starter", "aggressive", "legacy", "legacy2", "pincer", "classic", "ms"]

TEAMS: tuple[str, ...] = get_args(Team)
MAX_MAZES = 8


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    """Levels cycle through the mazes, from `first_maze` on. No mazes means our own four."""

    rules: RuleSet = "arcade"
    ghosts: Team = "ms"
    mazes: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_MAZES)] = ()
    first_maze: Annotated[int, msgspec.Meta(ge=0, lt=MAX_MAZES)] = 0

    @functools.cached_property
    def layouts(self) -> tuple[Layout, ...]:
        """Raises InvalidSettings."""
        layouts = []
        for number, text in enumerate(self.mazes or own_mazes(), start=1):
            try:
                layouts.append(read_maze(text))
            except MazeError as error:
                raise InvalidSettings(
                    "maze %(number)s, %(error)s", number=number, error=error
                ) from None
        return tuple(layouts)

    def maze_number(self, level: int) -> int:
        return (self.first_maze + level) % len(self.layouts)
