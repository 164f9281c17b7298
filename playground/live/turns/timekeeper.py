"""Decides when a game's clock starts, for whom it runs, and which time is charged to nobody."""

import time
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from playground.live.clock import Clock
from playground.live.models import Status
from playground.live.state import Step
from playground.live.turns.state import TurnState
from playground.realtime.stalls import StallDetector

ARRIVAL_SECONDS = 30
"""How long a room's game waits for its players before the clocks start without them."""
RESULT_SECONDS = 10
"""Free time between the games of a match, in which the pages show the result."""
SAVE_SECONDS = 3
"""The most of a player's time that a crash gives back."""
TICK_SECONDS = 0.2

_PAUSE_AFTER_SECONDS = 5
"""After a stall this long the players' pages may have to connect again, so the clock waits."""


class Timekeeper:
    """It only computes states. The session stores them."""

    def __init__(self, clock: Clock | None) -> None:
        self.arrived = clock.arrived if clock else frozenset[int]()
        self._arrived_since_load = frozenset[int]()
        self._waited = 0.0
        self._stalls = StallDetector()
        self.mark_saved(clock, time.monotonic())

    def note_arrivals(self, game: TurnState, visitors: Collection[str | None]) -> None:
        """Waiting for an invited friend does not count: one may be gone when they come."""
        if len(self._arrived_since_load) < len(game.players) and game.status == Status.PLAYING:
            self._arrived_since_load |= game.present_seats(visitors)
            self.arrived |= self._arrived_since_load

    def is_complete(self, game: TurnState) -> bool:
        """Whether the last player has come for whom the clock waits."""
        return game.awaits_players and len(self._arrived_since_load) == len(game.players)

    def has_waited_enough(self, game: TurnState) -> bool:
        """Call it once a tick: counting ticks leaves stalls out."""
        if not (game.awaits_players and game.room_id) or game.held or game.paused:
            return False
        self._waited += TICK_SECONDS
        return self._waited >= ARRIVAL_SECONDS

    def without_stall(self, game: TurnState) -> TurnState:
        """Charges nobody for a time in which the server did not run. Otherwise the same object."""
        if game.clock is None:
            return game
        gap = self._stalls.look()
        if game.clock.running is None or not gap.is_stall:
            return game
        game = replace(game, clock=game.clock.skipping(gap.start, gap.end))
        return paused(game, "restart") if gap.seconds > _PAUSE_AFTER_SECONDS else game

    def with_clock_set(
        self, game: TurnState, steps: Sequence[Step], *, new_turn: bool
    ) -> TurnState:
        """For a state that is about to be stored, and the steps that have led to it."""
        if game.clock is None:
            return game
        game = replace(game, clock=self._with_arrivals(game.clock))
        if self.is_complete(game):
            game = replace(started(game), paused="" if game.paused == "restart" else game.paused)
        if any(game.descriptor.milestone(step.after) for step in steps):
            game = _switched(game, new_turn=True)
            return replace(game, clock=game.clock and game.clock.with_more_delay(RESULT_SECONDS))
        return _switched(game, new_turn=new_turn)

    def unsaved_clock(self, game: TurnState) -> Clock | None:
        """The time that has been used and who has come, unless just that is stored."""
        clock = game.clock and self._with_arrivals(game.clock).at(time.monotonic())
        return None if clock == self._saved else clock

    def is_save_due(self) -> bool:
        return time.monotonic() - self._saved_at >= SAVE_SECONDS - TICK_SECONDS

    def has_unsaved_arrivals(self) -> bool:
        return self._saved is not None and self._saved.arrived != self.arrived

    def mark_saved(self, clock: Clock | None, at: float) -> None:
        self._saved, self._saved_at = clock, at

    def _with_arrivals(self, clock: Clock) -> Clock:
        return replace(clock, arrived=self.arrived)


def started(game: TurnState) -> TurnState:
    return replace(game, clock=game.clock and replace(game.clock, started=True))


def paused(game: TurnState, reason: str) -> TurnState:
    return _switched(replace(game, paused=reason))


def _switched(game: TurnState, *, new_turn: bool = False) -> TurnState:
    if game.clock is None:
        return game
    running = None if game.waits_for or game.held else game.actor
    return replace(game, clock=game.clock.switched(time.monotonic(), running, new_turn=new_turn))
