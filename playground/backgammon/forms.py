"""The choices for a new game. Everything but the mode has a default."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core import Json
from playground.backgammon.kind import Backgammon
from playground.live.clock import Clock
from playground.live.forms import NameField, SeedField
from playground.live.sitting import Player

_LONGEST_MATCH = 25
_MODES = {
    "agent": _("Against the agent"),
    "friend": _("Against a friend, by link"),
    "local": _("Two on one screen"),
    "watch": _("Watch two agents"),
}


def _level_field(label: Any, initial: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=label, choices=Backgammon().agent_titles, initial=initial, required=False
    )


def _number_field(
    label: Any, least: int, most: int, initial: int, **more: Any
) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, initial=initial, required=False, **more
    )


def _lengths() -> list[tuple[int, Any]]:
    matches = range(1, _LONGEST_MATCH + 1)
    return [(0, _("Money play")), *((points, _("%d-point match") % points) for points in matches)]


class NewGameForm(forms.Form):
    mode = forms.ChoiceField(
        label=_("Who plays"), choices=_MODES, initial="agent", widget=forms.RadioSelect
    )
    level = _level_field(_("Level"), "intermediate")
    second_level = _level_field(_("Second agent"), "expert")
    length = forms.TypedChoiceField(
        label=_("Match length"), choices=_lengths, coerce=int, initial=3, required=False
    )
    games = _number_field(_("Games"), 1, 100, 1)
    jacoby = forms.BooleanField(
        label=_("Jacoby rule"),
        help_text=_("Gammons count only once the cube has been turned."),
        required=False,
    )
    beavers = forms.BooleanField(
        label=_("Beavers"),
        help_text=_("Whoever is doubled may redouble at once and keep the cube."),
        required=False,
    )
    clock_minutes = _number_field(
        _("Clock: minutes each"), 0, 180, 0, help_text=_("For the whole match. 0 means no clock.")
    )
    clock_delay = _number_field(
        _("Free seconds a turn"), 0, 60, 12, help_text=_("These pass before the clock counts down.")
    )
    name = NameField()
    second_name = NameField()
    seed = SeedField(
        _("Any phrase or number. The same seed gives the same dice, and makes a practice game.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["second_name"].label = _("Second player’s name")

    def settings(self) -> Json:
        money = self._chosen("length") == 0
        return {
            "length": self._chosen("length"),
            "games": self._chosen("games") if money else 1,
            "cube": True,
            "jacoby": money and self.cleaned_data["jacoby"],
            "beavers": money and self.cleaned_data["beavers"],
        }

    def players(self, visitor: str) -> tuple[Player, Player]:
        you, agent = Player(visitor, name=self.cleaned_data["name"]), self._agent("level")
        return {
            "agent": (you, agent),
            "friend": (you, Player()),
            "local": (you, Player(visitor, name=self.cleaned_data["second_name"])),
            "watch": (agent, self._agent("second_level")),
        }[self.cleaned_data["mode"]]

    def clock(self) -> Clock | None:
        minutes = self._chosen("clock_minutes")
        if not minutes or self.cleaned_data["mode"] not in ("friend", "local"):
            return None
        return Clock.new(60 * minutes, self._chosen("clock_delay"), seats=2)

    def _agent(self, field: str) -> Player:
        return Player(agent=self._chosen(field))

    def _chosen(self, field: str) -> Any:
        value = self.cleaned_data[field]
        return self.fields[field].initial if value in (None, "") else value
