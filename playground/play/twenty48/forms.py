"""The choices for a game and for a piece of advice. All have defaults."""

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
from playground.live.creation import create_game
from playground.live.forms import NewGameForm, SeedField, as_validation_error
from playground.live.models import Game
from playground.live.state import Player

FIRST_PACE = 0.1
"""Seconds a move, until a viewer sets another pace for a bot."""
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


class RulesForm(NewGameForm):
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


class Twenty48Form(RulesForm):
    seed = SeedField(_("Leave it empty for a secret one. A known seed makes a practice game."))
    no_undo = forms.BooleanField(label=_("No undo"), required=False)

    def settings(self) -> Json:
        return super().settings() | {"undo": not self.cleaned_data["no_undo"]}

    def create(self, visitor: str) -> Game:
        settings, seed = self.settings(), self.cleaned_data["seed"]
        players = [Player(visitor)]
        return create_game(
            TWENTY48.name, settings, visitor, players, typed_seed=seed, pace=FIRST_PACE
        )


class AdviceForm(forms.Form):
    board = forms.CharField(strip=False)
    spawn = _SpawnField()

    def clean_board(self) -> Cells:
        with as_validation_error():
            return parse_board(self.cleaned_data["board"])
