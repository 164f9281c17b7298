"""The choices for a game, a show and a piece of advice. All have defaults."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core import Json
from games.twenty48 import (
    CLASSIC_SPAWN,
    MAX_SIZE,
    MIN_SIZE,
    TWENTY48,
    Cells,
    SpawnRule,
    parse_board,
    parse_spawn_rule,
)
from playground.live.descriptor import get_descriptor
from playground.live.forms import SeedField, as_validation_error

MAX_BOTS = 4
_CLASSIC_SIZE = 4


class _SpawnField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("New tiles"),
            help_text=_("Tiles and their weights: 2:9 4:1 is nine 2s for each 4."),
            initial="2:9 4:1",
            required=False,
        )

    def clean(self, value: Any) -> SpawnRule:
        text = super().clean(value)
        with as_validation_error():
            return parse_spawn_rule(text) if text else CLASSIC_SPAWN


class _RulesForm(forms.Form):
    size = forms.TypedChoiceField(
        label=_("Board"),
        choices=[(size, f"{size}×{size}") for size in range(MIN_SIZE, MAX_SIZE + 1)],
        coerce=int,
        initial=_CLASSIC_SIZE,
        required=False,
    )
    spawn = _SpawnField()
    seed = SeedField(_("Any phrase or number gives the same tiles each time. Empty is random."))

    def settings(self) -> Json:
        size, spawn = self.cleaned_data["size"] or _CLASSIC_SIZE, self.cleaned_data["spawn"]
        return TWENTY48.settings({"size": size, "spawn": spawn})


class NewGameForm(_RulesForm):
    seed = SeedField(_("Leave it empty for a secret one. A known seed makes a practice game."))
    no_undo = forms.BooleanField(label=_("No undo"), required=False)

    def settings(self) -> Json:
        return super().settings() | {"undo": not self.cleaned_data["no_undo"]}


class NewShowForm(_RulesForm):
    bots = forms.MultipleChoiceField(
        label=_("Bots"),
        choices=lambda: get_descriptor(TWENTY48.name).agent_titles(),
        initial=["default"],
        required=False,
    )

    def clean_bots(self) -> list[str]:
        bots: list[str] = self.cleaned_data["bots"]
        if len(bots) > MAX_BOTS:
            raise forms.ValidationError(_("At most %d bots can race.") % MAX_BOTS)
        return bots or ["default"]


class AdviceForm(forms.Form):
    board = forms.CharField(strip=False)
    spawn = _SpawnField()

    def clean_board(self) -> Cells:
        with as_validation_error():
            return parse_board(self.cleaned_data["board"])


class BestGameForm(forms.Form):
    lane = forms.IntegerField(min_value=0, max_value=MAX_BOTS - 1)
    round = forms.IntegerField(min_value=0, max_value=2**31 - 1)
