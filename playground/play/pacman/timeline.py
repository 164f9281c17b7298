"""A game's latest ticks. They can be played again with a late input until they are settled."""

from typing import TYPE_CHECKING

from games.core import Seed, TickGame, tick_word

if TYPE_CHECKING:
    from games.pacman.state import State

REWIND_TICKS = 10
NO_WISH = "-"


class Timeline:
    """saved ≤ settled ≤ state ≤ now. The state stops at a death or an ending; `now` goes on."""

    def __init__(self, rules: "TickGame[State]", seed: Seed, state: "State") -> None:
        self.rules, self._seed = rules, seed
        self._saved = state
        self.unsaved: list[str] = []
        self.has_unsaved_ending = False
        self._restart(state)

    def _restart(self, state: "State") -> None:
        self._states, self._inputs = [state], list[str]()
        self.state = state
        self.has_unsettled_ending = False
        """Whether the state is a death or an ending that is not settled yet."""
        self.now = self._steered_at = self._shown = state.tick
        self.wish = NO_WISH

    @property
    def settled(self) -> "State":
        return self._states[0]

    @property
    def is_dying(self) -> bool:
        return self.has_unsettled_ending and self.state.has_died

    def advance(self) -> None:
        self.now += 1
        self._catch_up()

    def steer(self, tick: int, direction: str) -> None:
        """Hold `direction` from `tick` on, or from as near to it as the window allows."""
        earliest = max(self.now - REWIND_TICKS, self.settled.tick, self._steered_at)
        self._steered_at, self.wish = min(max(tick, earliest), self.now), direction
        kept = self._steered_at - self.settled.tick
        del self._states[kept + 1 :], self._inputs[kept:]
        if self._states[-1] is not self.state:
            self.state, self.has_unsettled_ending = self._states[-1], False
        self._shown = min(self._shown, self._steered_at)
        self._catch_up()

    def play(self, direction: str) -> None:
        """One tick that is final at once, for an agent or a bot."""
        self.wish = direction
        self.advance()
        self.settle(self.now)

    def settle(self, tick: int) -> None:
        """Make the ticks up to this one final."""
        count = min(tick - self.settled.tick, len(self._inputs))
        if count <= 0:
            return
        ends = self.has_unsettled_ending and count == len(self._inputs)
        self.unsaved += self._inputs[:count]
        del self._states[:count], self._inputs[:count]
        if ends:
            self.has_unsaved_ending = True
            self._restart(self.state)

    def drop_unsettled(self) -> None:
        self._restart(self.settled)

    def mark_saved(self) -> None:
        self._saved, self.unsaved, self.has_unsaved_ending = self.settled, [], False

    def drop_unsaved(self) -> None:
        self.unsaved, self.has_unsaved_ending = [], False
        self._restart(self._saved)

    def to_show(self) -> list["State"]:
        """The new and the corrected states, or else the latest. An ending waits to be settled."""
        end = len(self._states) - self.has_unsettled_ending
        first_new = max(0, self._shown + 1 - self.settled.tick)
        return self._states[min(first_new, end - 1) : end]

    def mark_shown(self) -> None:
        self._shown = self.state.tick - self.has_unsettled_ending

    def _catch_up(self) -> None:
        while self.state.tick < self.now and not self.has_unsettled_ending:
            word = tick_word(self._seed, self.state.tick)
            self.state = state = self.rules.step(self.state, (self.wish,), word)
            self.has_unsettled_ending = state.ending is not None or state.is_over
            self._states.append(state)
            self._inputs.append(self.wish)
