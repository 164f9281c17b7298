"""What the site knows about the small board games. The list at the end has one entry for each.

A game's board is in static/play/boards/NAME, and its rules in brief are
templates/play/boards/rules/NAME.html.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from agents.checkers.levels import LEVELS as CHECKERS_LEVELS
from agents.core import Agent, Budget, Candidate
from agents.klent.levels import LEVELS as KLENT_LEVELS
from games.core import Json, get_game
from games.core.phrases import Phrase
from games.core.registry import GAMES
from playground.common.languages.text import translated
from playground.live.classroom_game import ClassroomGame, Duels, Option, Setup
from playground.live.descriptor import TurnDescriptor, register
from playground.play.boards.shortening import ShorteningAgent

_BLACK, _WHITE = Phrase("Black"), Phrase("White")


class Level(NamedTuple):
    title: str
    note: str


def _level_titles() -> dict[str, str]:
    return {
        "beginner": _("Beginner"),
        "casual": _("Casual"),
        "intermediate": _("Intermediate"),
        "advanced": _("Advanced"),
        "expert": _("Expert"),
    }


class BoardDescriptor(TurnDescriptor, ClassroomGame, Duels):
    """A game for two without chance. These share one form, one page and their part in a class."""

    hurried_budget = Budget(seconds=0.02)
    rematch_changes_seats = True
    adviser = "expert"
    usual_level = "casual"
    value_digits = 2
    has_chance = takes_bots = has_match_length = False
    has_policy = False
    """Whether its agents give each move a policy and a Q, which its board can draw."""

    def __init__(self, name: str) -> None:
        self.name, self.folder = name, f"play/boards/{name}"

    @abstractmethod
    def origin(self) -> str:
        """A few words above the title on the home page."""

    @abstractmethod
    def summary(self) -> str: ...

    @abstractmethod
    def sides(self) -> tuple[str, str]:
        """The first to move, then the other."""

    @abstractmethod
    def levels(self) -> dict[str, Level]:
        """By agent, weakest first."""

    def setting_fields(self) -> dict[str, forms.Field]:
        """By the game's settings, such as a board's size. Each has an `initial`."""
        return {}

    def agent_titles(self) -> dict[str, str]:
        return {name: level.title for name, level in self.levels().items()}

    def new_game_url(self) -> str:
        return reverse("boards:new", args=[self.name])

    @property
    def page_template(self) -> str:
        return "play/boards/game.html"

    @property
    def card_template(self) -> str:
        return f"play/boards/{'small_card' if self.has_small_card else 'card'}.html"

    @property
    def rules_template(self) -> str:
        return f"play/boards/rules/{self.name}.html"

    def page_context(self, game: Any, visitor: str) -> Json:
        return {"board": {"game": self.name, "sides": self.sides(), "value": self.value_title()}}

    # In a class

    def fields(self, *, ranked: bool) -> dict[str, forms.Field]:
        level = forms.ChoiceField(
            label=_("Opponent"), choices=self.agent_titles, initial=self.usual_level
        )
        return {"level": level, **self.setting_fields()}

    def setup(self, chosen: Json, *, ranked: bool) -> Setup:
        return Setup({name: chosen[name] for name in self.setting_fields()}, [chosen["level"]])

    def match_settings(self, length: int) -> Json:
        return {name: field.initial for name, field in self.setting_fields().items()}

    def match_fields(self) -> dict[str, forms.Field]:
        return self.setting_fields()

    def ladder(self, settings: Json) -> list[str]:
        return ["random", *self.levels()]

    def progress(self, state: Any) -> str:
        return _("Move %d") % int(state.plies // 2 + 1)

    def advise(self, state: Any) -> list[Option]:
        if len(get_game(self.name).legal_actions(state)) < 2:
            return []
        candidates = self.make_agent(self.adviser).decide(state, self.budget).candidates
        labels = {"pass": Phrase("Pass"), "swap": Phrase("Swap")}
        return [
            Option(
                action=each.action,
                label=labels.get(each.action, each.action),
                value=each.value,
                mark=_with_policy(each, candidates) if self.has_policy else each.action,
            )
            for each in candidates
        ]


def _with_policy(marked: Candidate, candidates: Sequence[Candidate]) -> Json:
    policy = {each.action: each.details["policy"] for each in candidates}
    return {"action": marked.action, "policy": policy}


class Checkers(BoardDescriptor):
    def describe(self, settings: Json) -> str:
        return _("English rules")

    def origin(self) -> str:
        return _("After Samuel, 1959")

    def summary(self) -> str:
        return _(
            "It began by counting pieces, and learned what else matters by playing a copy of "
            "itself. See each line that it expects, and why it likes it."
        )

    def sides(self) -> tuple[str, str]:
        return _("Red"), _("White")

    def levels(self) -> dict[str, Level]:
        titles = _level_titles()
        return {
            name: Level(
                titles[name],
                ngettext("Looks %d move ahead", "Looks %d moves ahead", level.plies) % level.plies,
            )
            for name, level in CHECKERS_LEVELS.items()
        }

    def value_title(self) -> str:
        return _("Lead in men")


class GridGame(BoardDescriptor):
    """A game that KLENT plays. Its title and its sizes are in games/core/registry.py."""

    has_small_card = has_policy = True

    def __init__(
        self,
        name: str,
        summary: Phrase,
        *,
        board: Phrase | None = None,
        sides: tuple[Phrase, Phrase] = (_BLACK, _WHITE),
    ) -> None:
        """`board` describes one that has a single size."""
        super().__init__(name)
        self._summary, self._board, self._sides = summary, board, sides

    def summary(self) -> str:
        return translated(self._summary)

    def origin(self) -> str:
        return _("After Ota and others, 2026")

    def describe(self, settings: Json) -> str:
        return translated(self._board) if self._board else _("%(size)d×%(size)d board") % settings

    def sides(self) -> tuple[str, str]:
        return translated(self._sides[0]), translated(self._sides[1])

    def levels(self) -> dict[str, Level]:
        titles = _level_titles()
        return {name: Level(titles[name], _note(name)) for name in KLENT_LEVELS}

    def value_title(self) -> str:
        return _("Expected result")

    def setting_fields(self) -> dict[str, forms.Field]:
        if not (sizes := GAMES[self.name].sizes):
            return {}
        choices = {size: f"{size}×{size}" for size in sizes}
        size = forms.TypedChoiceField(
            label=_("Board"), choices=choices, coerce=int, initial=max(sizes)
        )
        return {"size": size}

    def make_agent(self, name: str, seed: int = 0) -> Agent:
        return ShorteningAgent(super().make_agent(name, seed))


def _note(name: str) -> str:
    level = KLENT_LEVELS[name]
    if count := level.simulations:
        text = ngettext("Tries %d line of play first", "Tries up to %d lines of play first", count)
        return text % count
    if level.slips:
        return _("No search, and %d%% of its moves are random") % round(100 * level.slips)
    return _("The network alone, with no search")


register(
    Checkers("checkers"),
    GridGame("othello", Phrase("Trap discs to flip them.")),
    GridGame("hex", Phrase("Join your two edges first.")),
    GridGame("go", Phrase("Surround more of the board.")),
    GridGame(
        "animal-shogi",
        Phrase("What you catch joins you."),
        board=Phrase("3×4 board"),
        sides=(Phrase("Day"), Phrase("Night")),
    ),
    GridGame(
        "gardner-chess",
        Phrase("All of chess on 25 squares."),
        board=Phrase("5×5 board"),
        sides=(_WHITE, _BLACK),
    ),
)
