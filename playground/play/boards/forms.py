"""The choices for a new board game."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.core import Json
from playground.live.forms import SideAndSettingsForm, TwoPlayerForm
from playground.live.state import Player
from playground.play.boards.descriptor import BoardDescriptor


class BoardGameForm(TwoPlayerForm, SideAndSettingsForm):
    def __init__(self, descriptor: BoardDescriptor, *args: Any, **kwargs: Any) -> None:
        super().__init__(descriptor, *args, **kwargs)
        self.add_side_and_settings(descriptor.sides, descriptor.setting_fields())
        self.fields["level"].initial = self.fields["second_level"].initial = descriptor.usual_level
        self.fields["clock_minutes"].help_text = _("For the whole game. 0 means no clock.")
        self._usual = descriptor.match_settings(1)

    def settings(self) -> Json:
        return self._usual | self.chosen_settings()

    def players(self, visitor: str) -> tuple[Player, ...]:
        first, second = super().players(visitor)
        is_second = self.cleaned_data["mode"] in ("agent", "friend") and self.chosen_seat() == 1
        return (second, first) if is_second else (first, second)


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
