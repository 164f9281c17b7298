"""The choices for a new board game."""

import secrets
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.core import Json
from playground.live.forms import TwoPlayerForm
from playground.live.state import Player
from playground.play.boards.descriptor import BoardDescriptor


class BoardGameForm(TwoPlayerForm):
    def __init__(self, descriptor: BoardDescriptor, *args: Any, **kwargs: Any) -> None:
        super().__init__(descriptor, *args, **kwargs)
        first, second = descriptor.sides[0], descriptor.sides[-1]
        sides = {"0": _("%s, moving first") % first, "1": second, "any": _("Toss a coin")}
        self.fields["side"] = forms.ChoiceField(
            label=_("You play"), choices=sides, initial="0", required=False
        )
        self.fields["level"].initial = self.fields["second_level"].initial = descriptor.usual_level
        self.fields["clock_minutes"].help_text = _("For the whole game. 0 means no clock.")
        self._usual = descriptor.match_settings(1)
        self._settings = descriptor.setting_fields()
        for name, field in self._settings.items():
            field.required, self.fields[name] = False, field

    def setting_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._settings]

    def settings(self) -> Json:
        return self._usual | {name: self._chosen(name) for name in self._settings}

    def players(self, visitor: str) -> tuple[Player, ...]:
        first, second = super().players(visitor)
        side = self._chosen("side") if self.cleaned_data["mode"] in ("agent", "friend") else "0"
        seat = secrets.randbelow(2) if side == "any" else int(side)
        return (second, first) if seat else (first, second)


class SoloGameForm(BoardGameForm):
    def __init__(self, descriptor: BoardDescriptor, *args: Any, **kwargs: Any) -> None:
        super().__init__(descriptor, *args, **kwargs)
        modes = {"solo": _("Play it yourself"), "watch": _("Watch an agent")}
        self.fields["mode"] = forms.ChoiceField(
            label=_("Who plays"), choices=modes, initial="solo", widget=forms.RadioSelect
        )

    def players(self, visitor: str) -> tuple[Player, ...]:
        if self.cleaned_data["mode"] == "watch":
            return (self._agent("level"),)
        return (Player(visitor, name=self.cleaned_data["name"]),)
