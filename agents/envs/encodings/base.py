"""What an environment must know of a game besides its rules."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from gymnasium import spaces
from numpy.typing import NDArray

from games.core import Json, TurnGame

Steps = tuple[int, ...]
"""The numbers chosen so far, in a move that takes several."""


class Choice(NamedTuple):
    name: str
    action: str | None
    """The game's action that this completes, or None if the same player must choose on."""


class Encoding(ABC):
    action_count: int
    observation_space: spaces.Box[Any]

    def __init__(self, game: TurnGame[Any], settings: Json) -> None:
        self.game, self.opening = game, game.start(game.settings(settings))

    @abstractmethod
    def choices(self, state: Any, begun: Steps) -> dict[int, Choice]:
        """By number, for the seat that acts."""

    @abstractmethod
    def observe(self, state: Any, begun: Steps, seat: int) -> NDArray[Any]: ...

    def forced_action(self, state: Any) -> str | None:
        """An action that has no number, and is taken unasked."""
        return None

    def shown(self, state: Any, begun: Steps) -> Any:
        """The state to render."""
        return state

    def total_reward(self, state: Any) -> float:
        """What seat 0 has won so far, and seat 1 has lost."""
        outcome = self.game.outcome(state)
        return 0 if outcome is None or outcome.winner is None else 1 - 2 * outcome.winner

    def worst_loss(self, state: Any) -> float:
        """The price of a masked action, which must be no way out of a worse defeat."""
        return 1
