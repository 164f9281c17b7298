"""Our games behind the interfaces of Gymnasium and PettingZoo; see docs/environments.md.

Importing this registers Gymnasium's environments. Each loads its rules when it is made.
"""

import os
from typing import TYPE_CHECKING, Any

from games.core import Json, TurnGame
from games.pictures.extra import needing_the_extra

with needing_the_extra():
    import gymnasium

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["aec_env"]

gymnasium.register(
    "playground/2048-v0",
    "agents.envs.twenty48.single:Twenty48Env",
    vector_entry_point="agents.envs.twenty48.vector:Twenty48VectorEnv",
)
gymnasium.register("playground/MsPacman-v0", "agents.envs.pacman:PacmanEnv")
gymnasium.register("playground/Backgammon-v0", "agents.envs.backgammon:BackgammonEnv")


def aec_env(
    game: str | os.PathLike[str] | TurnGame[Any], **options: Any
) -> "AECEnv[str, Json, Any]":
    """PettingZoo's interface to a game for two, given its name, its file or its rules.

    The options are `render_mode`, `max_steps` and the game's settings.
    """
    # PettingZoo follows new versions of Python later than Gymnasium, which works without it.
    with needing_the_extra():
        from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

    from agents.envs.aec import TwoPlayerEnv

    return OrderEnforcingWrapper(TwoPlayerEnv(game, **options))
