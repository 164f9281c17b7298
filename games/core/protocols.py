"""The two shapes that a game can have. States are immutable values."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from games.core.chance import DrawKey

Json = dict[str, Any]
State = TypeVar("State")

CHANCE = -1
"""The actor who rolls dice and spawns tiles. Seats count from 0."""


@dataclass(frozen=True)  # Without slots, since bots run this file on Python 3.9.
class Outcome:
    """One score per seat, and the winning seat: None for a draw or a one-player game."""

    scores: tuple[int, ...]
    winner: int | None = None


class _Game(Protocol[State]):
    name: str
    rules_version: int
    seats: int

    def settings(self, given: Mapping[str, Any]) -> Json:
        """Check settings and fill in every default. Raises InvalidSettings."""

    def start(self, settings: Mapping[str, Any]) -> State:
        """The first state. Raises InvalidSettings."""

    def view(self, state: State) -> Json:
        """Everything a board needs to draw the state."""

    def scores(self, state: State) -> tuple[int, ...]:
        """Each seat's score so far."""

    def outcome(self, state: State) -> Outcome | None:
        """The result, or None while play goes on."""


class TurnGame(_Game[State], Protocol[State]):
    """A game of turns. Actions are short texts, and chance takes turns like a player."""

    def actor(self, state: State) -> int | None:
        """The seat to act, CHANCE, or None once the game is over."""

    def legal_actions(self, state: State) -> Sequence[str]:
        """One spelling of each choice that the acting seat has; empty when no seat acts.

        `apply` may also take courtesies that no search should try: resigning, undoing.
        """

    def chance_outcomes(self, state: State) -> Sequence[tuple[str, int]]:
        """Chance's actions with whole-number weights. Their order is part of the rules."""

    def chance_key(self, state: State) -> DrawKey:
        """Names the draw that is due, regardless of which moves led to it."""

    def apply(self, state: State, action: str) -> State:
        """The next state. Raises MalformedAction or IllegalAction; safe for any text."""


class TickGame(_Game[State], Protocol[State]):
    """A game that advances by the clock, whether or not anyone acts."""

    ticks_per_second: int
    inputs: tuple[str, ...]
    """What a seat can ask for in one tick: a character each, and no digit."""

    def step(self, state: State, inputs: Sequence[str], random_word: int) -> State:
        """The state one tick later, given each seat's input and 64 random bits."""
