"""What all environments do alike: checking an action, seeding chance and rendering."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.core import Seed
from games.core.user_code import CodeError
from games.pictures import picture

Mask = NDArray[np.int8]
"""1 for each legal action, in the type that `Discrete.sample` takes."""

RENDER_MODES = ["ansi", "rgb_array", "human"]


def checked_action(action: Any, count: int) -> int:
    try:
        if 0 <= (number := operator.index(action)) < count:
            return number
    except TypeError:
        pass
    raise CodeError(f"an action is a whole number from 0 to {count - 1}, not {action!r:.40}")


def checked_count(name: str, count: Any) -> int:
    if not isinstance(count, int | np.integer) or count < 1:
        raise CodeError(f"{name} is a whole number from 1 up, not {count!r:.40}")
    return int(count)


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise CodeError(f"the render modes are {', '.join(RENDER_MODES)}, not {mode!r:.40}")
    return mode


def draw_seed(random: np.random.Generator) -> Seed:
    """For the chance of one episode."""
    return Seed(random.bytes(32))


def rendered(mode: str | None, game: Any, state: Any) -> Any:
    if mode == "rgb_array":
        return picture(game, state).pixels()
    if mode == "human":
        print(picture(game, state), end="\n\n")
    return str(picture(game, state)) if mode == "ansi" else None
