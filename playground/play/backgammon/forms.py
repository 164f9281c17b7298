"""The choices for a new game."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core import Json
from playground.live.forms import SeedField, TwoPlayerForm, number_field
from playground.play.backgammon.descriptor import Backgammon

_LONGEST_MATCH = 25


def _lengths() -> list[tuple[int, Any]]:
    matches = range(1, _LONGEST_MATCH + 1)
    return [(0, _("Money play")), *((points, _("%d-point match") % points) for points in matches)]


class BackgammonForm(TwoPlayerForm):
    length = forms.TypedChoiceField(
        label=_("Match length"), choices=_lengths, coerce=int, initial=3, required=False
    )
    games = number_field(_("Games"), 1, 100, 1)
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
    seed = SeedField(
        _("Any phrase or number. The same seed gives the same dice, and makes a practice game.")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(Backgammon(), *args, **kwargs)

    def settings(self) -> Json:
        money = self._chosen("length") == 0
        return {
            "length": self._chosen("length"),
            "games": self._chosen("games") if money else 1,
            "cube": True,
            "jacoby": money and self.cleaned_data["jacoby"],
            "beavers": money and self.cleaned_data["beavers"],
        }
