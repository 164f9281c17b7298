"""Forms and fields that any game's pages can use."""

import contextlib
import secrets
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core import InputError, Json, Seed
from games.core.chance import MAX_SEED_TEXT
from playground.common.languages.text import translated
from playground.common.names import MAX_NAME
from playground.live.clock import Clock
from playground.live.creation import create_game
from playground.live.descriptor import TurnDescriptor
from playground.live.models import Game
from playground.live.state import Player
from playground.visitors.identity import clean_name, recover

MAX_STEPS_A_REQUEST = 2000

_WATCH_PACE_SECONDS = 1.0
_MODES = {
    "agent": _("Against the agent"),
    "friend": _("Against a friend, by link"),
    "local": _("Two on one screen"),
    "watch": _("Watch two agents"),
}


@contextlib.contextmanager
def as_validation_error() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        message = translated(error)
        raise forms.ValidationError(message[:1].upper() + message[1:]) from None


class NameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(label=_("Your name"), max_length=MAX_NAME, required=False)

    def clean(self, value: Any) -> str:
        with as_validation_error():
            return clean_name(super().clean(value))


class SeedField(forms.CharField):
    """Cleans to a Seed, or to None for a secret one."""

    def __init__(self, help_text: Any = "") -> None:
        super().__init__(
            label=_("Seed"), help_text=help_text, max_length=MAX_SEED_TEXT, required=False
        )

    def clean(self, value: Any) -> Seed | None:
        text = super().clean(value)
        with as_validation_error():
            return Seed.from_text(text) if text else None


class RecoveryForm(forms.Form):
    code = forms.CharField(label=_("Recovery code"), max_length=40)

    def clean_code(self) -> str:
        """Cleans to the visitor who owns the code."""
        if visitor := recover(self.cleaned_data["code"]):
            return visitor
        raise forms.ValidationError(_("No games on this server belong to that code."))


class StepsQuery(forms.Form):
    start = forms.IntegerField(min_value=0, max_value=2**31, required=False)
    count = forms.IntegerField(min_value=0, max_value=MAX_STEPS_A_REQUEST, required=False)
    views = forms.IntegerField(min_value=0, max_value=1, required=False)


class NewGameForm(forms.Form):
    """The choices for a game or a show. `views.new_game_page` shows it."""

    def create(self, visitor: str) -> Any:
        """The stored game or show, from valid choices. Raises Refusal."""
        raise NotImplementedError


class SideAndSettingsForm(NewGameForm):
    """Asks for a side, and for a game's own settings. All of them may be left out."""

    def add_side_and_settings(
        self, sides: Sequence[Any], settings: Mapping[str, forms.Field]
    ) -> None:
        self.fields["side"], self._settings = _side_field(sides), settings
        for name, field in settings.items():
            field.required, self.fields[name] = False, field

    def setting_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._settings]

    def chosen_seat(self) -> int:
        side = self.cleaned_data["side"] or "0"
        return secrets.randbelow(2) if side == "any" else int(side)

    def chosen_settings(self) -> Json:
        """Without those that were left out."""
        given = {name: self.cleaned_data[name] for name in self._settings}
        return {name: value for name, value in given.items() if value not in (None, "")}


def _side_field(sides: Sequence[Any]) -> forms.Field:
    """Hidden where the dice say who begins, and in a game for one."""
    if len(sides) < 2:
        return forms.ChoiceField(choices={"0": ""}, required=False, widget=forms.HiddenInput)
    choices = {"0": _("%s, moving first") % sides[0], "1": sides[1], "any": _("Toss a coin")}
    return forms.ChoiceField(label=_("You play"), choices=choices, initial="0", required=False)


def number_field(label: Any, least: int, most: int, initial: int, **more: Any) -> forms.Field:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, initial=initial, required=False, **more
    )


class TwoPlayerForm(NewGameForm):
    """The choices that every game for two has. Everything but the mode has a default."""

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

    def create(self, visitor: str) -> Game:
        return create_game(
            self._descriptor.name,
            self.settings(),
            visitor,
            self.players(visitor),
            typed_seed=self.cleaned_data.get("seed"),
            clock=self._clock(),
            pace=_WATCH_PACE_SECONDS if self.cleaned_data["mode"] == "watch" else 0,
        )

    def settings(self) -> Json:
        return {}

    def players(self, visitor: str) -> tuple[Player, ...]:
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
