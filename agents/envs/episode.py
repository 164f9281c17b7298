"""One game for two, played by numbers. PettingZoo's interface and Gymnasium's both wrap it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from agents.envs.common import Mask, checked_action, rendered
from agents.envs.encodings.base import Choice, Encoding, Steps
from games.core import CHANCE, DrawKey, Json, Seed
from games.core.user_code import CodeError

MAX_STEPS = 10_000


class Episode:
    """Chance and forced actions happen by themselves, so a player is to choose until it is over."""

    def __init__(self, encoding: Encoding, seed: Seed, max_steps: int) -> None:
        self._encoding, self._game, self._seed = encoding, encoding.game, seed
        self._steps_left, self._draws = max_steps, 0
        self._begun: Steps = ()
        self._known_choices: dict[int, Choice] | None = None
        self._forfeit = 0.0
        self._go_on(encoding.opening)
        self._paid = encoding.total_reward(encoding.opening)

    @property
    def is_terminated(self) -> bool:
        return self.seat is None or bool(self._forfeit)

    @property
    def is_truncated(self) -> bool:
        return self._steps_left <= 0 and not self.is_terminated

    @property
    def is_over(self) -> bool:
        return self.is_terminated or self.is_truncated

    def choose(self, number: Any) -> None:
        """A masked number loses the game."""
        number = checked_action(number, self._encoding.action_count)
        if self.is_over:
            raise CodeError("the episode is over; call reset()")
        self._steps_left -= 1
        if (choice := self._choices().get(number)) is None:
            self._forfeit = self._encoding.worst_loss(self.state) * (1 if self.seat else -1)
        elif choice.action is None:
            self._begun, self._known_choices = (*self._begun, number), None
        else:
            self.apply(choice.action)

    def apply(self, action: str) -> None:
        """Play a whole action, in the game's own notation."""
        self._go_on(self._game.apply(self.state, action))

    def collect_reward(self) -> float:
        """What seat 0 has won, and seat 1 has lost, since the last call."""
        before, self._paid = self._paid, self._encoding.total_reward(self.state) + self._forfeit
        return float(self._paid - before)

    def observe(self, seat: int) -> NDArray[Any]:
        return self._encoding.observe(self.state, self._begun, seat)

    def legal(self, seat: int) -> dict[int, str]:
        """The name of each number that this seat may choose."""
        if seat != self.seat or self.is_over:
            return {}
        return {number: choice.name for number, choice in self._choices().items()}

    def mask(self, seat: int) -> Mask:
        mask = np.zeros(self._encoding.action_count, np.int8)
        mask[list(self.legal(seat))] = 1
        return mask

    def info(self, seat: int) -> Json:
        return {"illegal_action": True} if self._forfeit and seat == self.seat else {}

    def render(self, mode: str | None) -> Any:
        return rendered(mode, self._game, self._encoding.shown(self.state, self._begun))

    def _choices(self) -> dict[int, Choice]:
        if self._known_choices is None:
            self._known_choices = self._encoding.choices(self.state, self._begun)
        return self._known_choices

    def _go_on(self, state: Any) -> None:
        while (action := self._unasked_action(state)) is not None:
            state = self._game.apply(state, action)
        self.state, self.seat, self._begun = state, self._game.actor(state), ()
        self._known_choices = None

    def _unasked_action(self, state: Any) -> str | None:
        if self._game.actor(state) != CHANCE:
            return self._encoding.forced_action(state)
        # Draws are counted here, since a plain GAME need not name them.
        self._draws += 1
        key = DrawKey("episode", 0, 0, self._draws)
        return self._seed.pick(key, self._game.chance_outcomes(state))
