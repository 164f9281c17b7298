"""Makes a turn game of a board game's moves, so that its rules need say nothing else."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import msgspec

from games.core import DrawKey, IllegalAction, Json, MalformedAction, Outcome
from games.core.errors import quoted
from games.core.phrases import Phrase
from games.core.settings import read_settings


class Ending(NamedTuple):
    """The winning seat, or None for a draw, and the rule that ended the game."""

    winner: int | None
    reason: str


class BoardState(Protocol):
    @property
    def plies(self) -> int:
        """The moves made so far. Seat 0 moves first, and a pass is a move."""

    @property
    def ending(self) -> Ending | None: ...


class _NoSettings(msgspec.Struct, forbid_unknown_fields=True):
    pass


State = TypeVar("State", bound=BoardState)
Move = TypeVar("Move")


class BoardGame(ABC, Generic[State, Move]):
    name: str
    rules_version = 1
    seats = 2
    settings_shape: type[msgspec.Struct] = _NoSettings
    notation: re.Pattern[str]
    """Matches any well-formed action, legal or not."""

    @abstractmethod
    def opening(self, settings: Any) -> State:
        """The first state, for an instance of `settings_shape`."""

    @abstractmethod
    def moves(self, state: State) -> Mapping[str, Move]:
        """The legal moves of an unfinished game, by their notation."""

    @abstractmethod
    def after(self, state: State, move: Move) -> State:
        """Trusts that the move is legal."""

    @abstractmethod
    def board(self, state: State) -> Json:
        """What the game's board module draws."""

    def why_illegal(self, state: State, action: str) -> str:
        """Why a well-formed action is not legal."""
        return Phrase("%(action)s is not a legal move", action=action)

    def settings(self, given: Mapping[str, Any]) -> Json:
        return msgspec.structs.asdict(read_settings(given, self.settings_shape))

    def start(self, settings: Mapping[str, Any]) -> State:
        return self.opening(read_settings(settings, self.settings_shape))

    def actor(self, state: State) -> int | None:
        return None if state.ending else state.plies % 2

    def legal_actions(self, state: State) -> Sequence[str]:
        return [] if state.ending else list(self.moves(state))

    def chance_outcomes(self, state: State) -> Sequence[tuple[str, int]]:
        return []

    def chance_key(self, state: State) -> DrawKey:
        raise ValueError(f"{self.name} has no chance")

    def apply(self, state: State, action: str) -> State:
        if not self.notation.fullmatch(action):
            raise MalformedAction(
                "%(action)s is not a move of %(name)s", action=quoted(action), name=self.name
            )
        if state.ending:
            raise IllegalAction("the game is over")
        moves = self.moves(state)
        if action not in moves:
            raise IllegalAction(self.why_illegal(state, action))
        return self.after(state, moves[action])

    def view(self, state: State) -> Json:
        ending = state.ending._asdict() if state.ending else None
        return {"turn": self.actor(state), "plies": state.plies, "ending": ending} | self.board(
            state
        )

    def scores(self, state: State) -> tuple[int, int]:
        winner = state.ending.winner if state.ending else None
        return int(winner == 0), int(winner == 1)

    def outcome(self, state: State) -> Outcome | None:
        return Outcome(self.scores(state), state.ending.winner) if state.ending else None
