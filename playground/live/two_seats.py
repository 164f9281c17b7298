"""The choices that every new game for two has. Everything but the mode has a default."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core import Json, Seed
from playground.common.errors import Refusal
from playground.common.languages.text import translated
from playground.live.clock import Clock
from playground.live.creation import create_game
from playground.live.descriptor import TurnDescriptor
from playground.live.forms import NameField
from playground.live.state import Player

_WATCH_PACE_SECONDS = 1.0
_MODES = {
    "agent": _("Against the agent"),
    "friend": _("Against a friend, by link"),
    "local": _("Two on one screen"),
    "watch": _("Watch two agents"),
}


def number_field(label: Any, least: int, most: int, initial: int, **more: Any) -> forms.Field:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, initial=initial, required=False, **more
    )


class TwoSeatForm(forms.Form):
    mode = forms.ChoiceField(
        label=_("Who plays"), choices=_MODES, initial="agent", widget=forms.RadioSelect
    )
    level = forms.ChoiceField(label=_("Level"), initial="intermediate", required=False)
    second_level = forms.ChoiceField(label=_("Second agent"), initial="expert", required=False)
    clock_minutes = number_field(
        _("Clock: minutes each"), 0, 180, 0, help_text=_("For the whole match. 0 means no clock.")
    )
    clock_delay = number_field(
        _("Free seconds a turn"), 0, 60, 12, help_text=_("These pass before the clock counts down.")
    )
    name = NameField()
    second_name = NameField()

    def __init__(self, descriptor: TurnDescriptor, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._descriptor = descriptor
        self.fields["second_name"].label = _("Second player’s name")
        for name in ("level", "second_level"):
            field = self.fields[name]
            assert isinstance(field, forms.ChoiceField)
            field.choices = descriptor.agent_titles()

    def open_game(self, visitor: str) -> str | None:
        """The new game's address, or None if the form now holds the reason why not."""
        if not self.is_valid():
            return None
        try:
            game = create_game(
                self._descriptor.name,
                self.settings(),
                visitor,
                self.players(visitor),
                typed_seed=self.typed_seed(),
                clock=self._clock(),
                pace=_WATCH_PACE_SECONDS if self.cleaned_data["mode"] == "watch" else 0,
            )
        except Refusal as refusal:
            self.add_error(None, translated(refusal))
            return None
        return game.get_absolute_url()

    def settings(self) -> Json:
        return {}

    def typed_seed(self) -> Seed | None:
        return None

    def players(self, visitor: str) -> tuple[Player, Player]:
        you, agent = Player(visitor, name=self.cleaned_data["name"]), self._agent("level")
        return {
            "agent": (you, agent),
            "friend": (you, Player()),
            "local": (you, Player(visitor, name=self.cleaned_data["second_name"])),
            "watch": (agent, self._agent("second_level")),
        }[self.cleaned_data["mode"]]

    def _clock(self) -> Clock | None:
        minutes = self._chosen("clock_minutes")
        if not minutes or self.cleaned_data["mode"] not in ("friend", "local"):
            return None
        return Clock.new(60 * minutes, self._chosen("clock_delay"), seats=2)

    def _agent(self, field: str) -> Player:
        return Player(agent=self._chosen(field))

    def _chosen(self, field: str) -> Any:
        value = self.cleaned_data[field]
        return self.fields[field].initial if value in (None, "") else value
