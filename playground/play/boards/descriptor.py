"""What the site knows about the small board games. The list at the end has one entry for each.

A game's board is in static/play/boards/NAME, and its rules in brief are
templates/play/boards/rules/NAME.html.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django import forms
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from agents.checkers.levels import LEVELS as CHECKERS_LEVELS
from agents.core import Agent, Budget, Candidate
from agents.klent.levels import LEVELS as KLENT_LEVELS
from games.core import Json, get_game
from games.core.phrases import Phrase
from games.core.registry import GAMES
from playground.live.classroom_game import ClassroomGame, Duels, Option, Setup
from playground.live.descriptor import LEVEL_TITLES, TurnDescriptor, register
from playground.play.boards.shortening import ShorteningAgent, shorten

_Text = str | Promise


class Level(NamedTuple):
    title: str
    note: str


@dataclass(eq=False, kw_only=True)
class BoardDescriptor(TurnDescriptor, ClassroomGame):
    """A game on the board games' page. Its title and its sizes are in games/core/registry.py."""

    name: str
    summary: _Text
    origin: _Text
    """A few words above the title on its card."""
    value: _Text
    """What the agents' values measure."""
    level_notes: Callable[[], dict[str, str]]
    """By agent, weakest first."""
    sides: Sequence[_Text] = field(default=(_("Black"), _("White")))
    """The first to move, then the other."""
    description: _Text = ""
    """For lists of games. Without it they name the board's size, if there is a choice."""

    hurried_budget = Budget(seconds=0.02)
    rematch_changes_seats = True
    adviser = "expert"
    usual_level = "casual"
    value_digits = 2
    has_chance = has_match_length = False
    has_policy = False
    """Whether its agents give each move a policy and a Q, which its board can draw."""
    has_values = False
    """Whether its board can draw a search's values instead."""
    shows_fairness = False
    seats = 2

    def __post_init__(self) -> None:
        self.folder = f"play/boards/{self.name}"

    def describe(self, settings: Json) -> str:
        if self.description or "size" not in settings:
            return str(self.description)
        return _("%(size)d×%(size)d board") % settings

    def value_title(self) -> str:
        return str(self.value)

    def levels(self) -> dict[str, Level]:
        notes = self.level_notes()
        return {name: Level(str(LEVEL_TITLES[name]), note) for name, note in notes.items()}

    def setting_fields(self) -> dict[str, forms.Field]:
        """By the game's settings. Each has an `initial`."""
        if not (sizes := GAMES[self.name].sizes):
            return {}
        choices = {size: f"{size}×{size}" for size in sizes}
        size = forms.TypedChoiceField(
            label=_("Board"), choices=choices, coerce=int, initial=max(sizes)
        )
        return {"size": size}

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
        return {"board": {"folder": self.folder, "sides": self.sides, "value": self.value_title()}}

    # In a class

    def fields(self, *, ranked: bool) -> dict[str, forms.Field]:
        level = forms.ChoiceField(
            label=_("Opponent"), choices=self.agent_titles, initial=self.usual_level
        )
        return {"level": level, **self.setting_fields()}

    def setup(self, chosen: Json, *, ranked: bool) -> Setup:
        return Setup({name: chosen[name] for name in self.setting_fields()}, [chosen["level"]])

    def match_settings(self, length: int) -> Json:
        return {name: each.initial for name, each in self.setting_fields().items()}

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


class BoardDuel(BoardDescriptor, Duels):
    """A game for two, in which students can meet."""

    def worth(self, scores: Sequence[int], forfeited: bool) -> float:
        own, other = scores
        return 0 if forfeited or own < other else 1 if own > other else 0.5


def _with_policy(marked: Candidate, candidates: Sequence[Candidate]) -> Json:
    policy = {each.action: each.details["policy"] for each in candidates}
    return {"action": marked.action, "policy": policy}


def _checkers_notes() -> dict[str, str]:
    return {
        name: ngettext("Looks %d move ahead", "Looks %d moves ahead", level.plies) % level.plies
        for name, level in CHECKERS_LEVELS.items()
    }


def _klent_note(name: str) -> str:
    level = KLENT_LEVELS[name]
    if level.seconds:
        return str(_("Thinks for up to a second, and proves what it can"))
    if count := level.simulations:
        text = ngettext("Tries %d line of play first", "Tries up to %d lines of play first", count)
        return text % count
    if name == "beginner":
        return str(_("No search, and it often picks a worse move"))
    if name == "casual":
        return str(_("No search, and it sometimes picks a worse move"))
    return str(_("The network alone, with no search"))


@dataclass(eq=False, kw_only=True)
class GridDescriptor(BoardDuel):
    """A game that KLENT plays."""

    origin: _Text = field(default=_("After Ota and others, 2026"))
    value: _Text = field(default=_("Expected result"))
    level_notes: Callable[[], dict[str, str]] = lambda: {n: _klent_note(n) for n in KLENT_LEVELS}

    budget = Budget(simulations=800)
    """The expert's for advice, and wherever it does not answer a person by the clock."""
    has_small_card = has_policy = True
    family_title = _("More games, one way to learn")
    family_note = _(
        "KLENT learned each of them by playing itself, without looking ahead. See on the board "
        "what it thinks of every move."
    )

    def make_agent(self, name: str, seed: int = 0) -> Agent:
        return ShorteningAgent(super().make_agent(name, seed), shorten)

    def budget_of(self, agent: str) -> Budget:
        return self.budget if self.reply_seconds(agent) else Budget()

    def reply_seconds(self, agent: str) -> float | None:
        return KLENT_LEVELS[agent].seconds if agent in KLENT_LEVELS else None


register(
    BoardDuel(
        name="checkers",
        summary=_(
            "It began by counting pieces, and learned what else matters by playing a copy of "
            "itself. See each line that it expects, and why it likes it."
        ),
        origin=_("After Samuel, 1959"),
        value=_("Lead in men"),
        level_notes=_checkers_notes,
        sides=(_("Red"), _("White")),
        description=_("English rules"),
    ),
    GridDescriptor(name="othello", summary=_("Trap discs to flip them.")),
    GridDescriptor(name="hex", summary=_("Join your two edges first.")),
    GridDescriptor(name="go", summary=_("Surround more of the board.")),
    GridDescriptor(
        name="animal-shogi",
        summary=_("What you catch joins you."),
        sides=(_("Day"), _("Night")),
        description=_("3×4 board"),
    ),
    GridDescriptor(
        name="gardner-chess",
        summary=_("All of chess on 25 squares."),
        sides=(_("White"), _("Black")),
        description=_("5×5 board"),
    ),
)
