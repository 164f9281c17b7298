"""What the classroom needs to know about a game. Its descriptor inherits from these classes."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, TypedDict

from django import forms
from django.utils.translation import gettext as _

from agents.core.arena import play
from games.core import CHANCE, Entry, Json, Seed, get_game
from playground.live.descriptor import (
    GameDescriptor,
    MissingGame,
    all_descriptors,
    get_descriptor,
    get_turn_descriptor,
)

_SLICE_SECONDS = 0.02


class Setup(NamedTuple):
    """A game for one student. `opponents` are the agents in the seats after theirs."""

    settings: Json
    opponents: list[str]


class Option(TypedDict):
    """An action as the agent values it. `mark` is what the game's tile needs to draw it."""

    action: str
    label: str
    value: float
    mark: Any


class ClassroomGame(GameDescriptor):
    """A game that rooms offer. The wall draws it with the scripts in its `folder`."""

    pace = 0.0
    value_digits = 0
    grades_mistakes = False
    """Whether equal seeds are ranked by `mistakes`, and not by the score."""
    has_chance = True
    """Whether a class can compete on one seed."""

    def same_seed_title(self) -> str:
        return _("Same luck")

    @abstractmethod
    def value_title(self) -> str:
        """What an Option's value measures."""

    @abstractmethod
    def fields(self, *, ranked: bool) -> dict[str, forms.Field]:
        """The host's choices. Each has an `initial`, so that one click can start a game."""

    @abstractmethod
    def setup(self, chosen: Json, *, ranked: bool) -> Setup:
        """From the cleaned `fields`."""

    @abstractmethod
    def progress(self, state: Any) -> str:
        """How far a game has come, in a few words that give nothing of its seed away."""

    def whose_turn(self, actor: int | None) -> str:
        """In place of `progress`, for rules that must not run on the event loop."""
        return ""

    @abstractmethod
    def advise(self, state: Any) -> list[Option]:
        """The agent's ranking of the actions, best first; empty without a choice. Slow."""

    @abstractmethod
    def ladder(self, settings: Json) -> list[str]:
        """Our agents against which a season measures bots, from random to the best."""

    def worth(self, scores: Sequence[int], forfeited: bool) -> float:
        """Of a finished game to seat 0, which may have `forfeited` it."""
        return scores[0]

    def trial(
        self, agent: str, setup: Setup, seed: Seed, most_moves: int
    ) -> Iterator[float | None]:
        """Has an agent play one game. Yields None whenever others should get to think, and in the
        end the game's worth."""
        last, until = None, time.monotonic() + _SLICE_SECONDS
        for scores in self.trial_scores(agent, setup, seed, most_moves):
            last = scores
            if time.monotonic() > until:
                yield None
                until = time.monotonic() + _SLICE_SECONDS
        yield self.worth(last, False) if last else None

    def trial_scores(
        self, agent: str, setup: Setup, seed: Seed, most_moves: int
    ) -> Iterator[Sequence[int]]:
        """The scores after each move of that game."""
        descriptor, rules = get_turn_descriptor(self.name), get_game(self.name)
        seats = enumerate([agent, *setup.opponents])
        players = [self.make_agent(name, seed.for_agents + seat) for seat, name in seats]
        steps = play(rules, rules.start(setup.settings), players, seed)
        for seq, (_entry, state) in enumerate(steps, start=1):
            if rules.actor(state) != CHANCE:
                yield rules.scores(state)
                if descriptor.has_reached({"moves": most_moves}, state, seq):
                    return

    def scenery_url(self, game_id: str) -> str | None:
        """Where tiles get what they need besides views."""
        return None

    def tile(self, view: Json) -> Json:
        """A view without what the wall does not draw."""
        return view

    def mistakes(self, settings: Json, log: Sequence[Entry]) -> Iterator[float]:
        """What each of seat 0's real choices cost. Slow."""
        return iter(())

    def was_played_out(self, state: Any) -> bool:
        """Whether seat 0 played a finished game to its end, and did not give it up."""
        return True


class Duels(ABC):
    """For the ClassroomGame of a game in which two students can meet."""

    has_match_length = True

    @abstractmethod
    def match_settings(self, length: int) -> Json: ...

    def match_fields(self) -> dict[str, forms.Field]:
        """The host's choices among those settings, such as a board's size."""
        return {}


class Heats(ABC):
    """For the ClassroomGame of a game that can be raced in a shoot-out."""

    usual_heats: str

    @abstractmethod
    def read_heat(self, line: str) -> Json:
        """A heat's settings. Raises InputError."""

    @abstractmethod
    def heat_help(self) -> str:
        """How the host types a heat."""

    @abstractmethod
    def moves_and_tile(self, state: Any) -> tuple[int, int]:
        """How many moves were made, and the largest tile."""


class Questions(ABC):
    """For the ClassroomGame of a game whose positions a class can answer.

    Its `advise` must rank every legal action, each in the spelling that `spell` gives.
    """

    @abstractmethod
    def read_position(self, text: str) -> Any:
        """A state in which there is a choice to make. Raises InputError."""

    @abstractmethod
    def write_position(self, state: Any) -> str: ...

    def position_after(self, state: Any, log: Sequence[Entry]) -> str:
        """As `write_position`, for a game that writes a position as the moves that led to it."""
        return self.write_position(state)

    def tidy_position(self, text: str) -> str:
        """A typed position in the form that is stored. Raises InputError."""
        return self.write_position(self.read_position(text))

    @abstractmethod
    def position_help(self) -> str:
        """How the host types a position."""

    @abstractmethod
    def question(self, state: Any) -> str: ...

    @abstractmethod
    def tolerance(self, best: float) -> float:
        """How far below the best value an answer still counts as good."""

    def spell(self, state: Any, action: str) -> str:
        """The one spelling of an action among those with its result. Raises InputError."""
        return action

    def sets(self) -> dict[str, tuple[str, Sequence[str]]]:
        """Ready sets by name, each with its title and positions."""
        return {}


class MissingClassroomGame(MissingGame, ClassroomGame):
    """Its activities can be shown and ended, and nothing else."""

    def value_title(self) -> str:
        return ""

    def fields(self, *, ranked: bool) -> dict[str, forms.Field]:
        raise self.refusal()

    def setup(self, chosen: Json, *, ranked: bool) -> Setup:
        raise self.refusal()

    def progress(self, state: Any) -> str:
        return ""

    def advise(self, state: Any) -> list[Option]:
        return []

    def ladder(self, settings: Json) -> list[str]:
        return []


def get_classroom_game(name: str, fingerprint: str | None = None) -> ClassroomGame:
    descriptor = get_descriptor(name, fingerprint)
    if isinstance(descriptor, MissingGame):
        return MissingClassroomGame(name, is_changed=descriptor.is_changed)
    if not isinstance(descriptor, ClassroomGame):
        raise KeyError(name)
    return descriptor


def classroom_games() -> list[ClassroomGame]:
    return [each for each in all_descriptors() if isinstance(each, ClassroomGame)]
