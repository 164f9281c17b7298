"""What a board game tells the site. Its board is in static/play/boards/NAME, and its rules in brief
are templates/play/boards/rules/NAME.html."""

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _

from agents.core import Budget
from games.core import Json
from playground.live.kinds import GameKind

if TYPE_CHECKING:
    from django import forms


class Level(NamedTuple):
    title: str
    note: str


def level_titles() -> dict[str, str]:
    return {
        "beginner": _("Beginner"),
        "casual": _("Casual"),
        "intermediate": _("Intermediate"),
        "advanced": _("Advanced"),
        "expert": _("Expert"),
    }


class BoardKind(GameKind):
    page_template = "play/boards/game.html"
    card_template = "play/boards/card.html"
    hurried_budget = Budget(seconds=0.02)
    rematch_changes_seats = True
    usual_level: str
    has_policy = False
    """Whether its agents give each move a policy and a Q, which its board can draw."""
    can_turn = True
    """Whether each seat has an end of the board."""
    colours = ""
    """A class for the table that colours the seats, unless the board's styles do."""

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

    @abstractmethod
    def value_title(self) -> str:
        """What the agents' values measure."""

    def setting_fields(self) -> dict[str, "forms.Field"]:
        """By the game's settings, such as a board's size. Each has an `initial`."""
        return {}

    def agent_titles(self) -> dict[str, str]:
        return {name: level.title for name, level in self.levels().items()}

    def new_game_url(self) -> str:
        return reverse("boards:new", args=[self.name])

    @property
    def folder(self) -> str:
        return f"play/boards/{self.name}"

    @property
    def rules_template(self) -> str:
        return f"play/boards/rules/{self.name}.html"

    def page_context(self, game: Any, visitor: str) -> Json:
        board = {"game": self.name, "sides": self.sides(), "value": self.value_title()}
        return {"board": board | {"has_policy": self.has_policy, "colours": self.colours}}
