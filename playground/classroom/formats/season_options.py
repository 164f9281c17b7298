"""What a host can choose for a season."""

import datetime
import time
import zoneinfo
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.core import InputError, Json
from playground.classroom.formats.base import bank_field
from playground.classroom.formats.teams import MAX_TEAM
from playground.live.classroom_game import ClassroomGame

DEADLINES = ("teams_until", "runs_until")
_ONE_GAME = {"length": 1}
_YEARS = range(2000, 2200)


def fields(teaching: ClassroomGame) -> dict[str, forms.Field]:
    rules = teaching.fields(ranked=True)
    return {
        **{name: field for name, field in rules.items() if name not in _ONE_GAME},
        "games": forms.IntegerField(label=_("Games a run"), min_value=2, max_value=100, initial=20),
        "team_size": forms.IntegerField(
            label=_("Largest team"), min_value=1, max_value=MAX_TEAM, initial=MAX_TEAM
        ),
        "bank": bank_field(),
        **term_fields(),
    }


def options(teaching: ClassroomGame, chosen: Json) -> Json:
    own = {name: chosen[name] for name in ("games", "team_size", "bank")}
    found = teaching.setup(chosen | _ONE_GAME, ranked=True)._asdict() | own | terms(chosen)
    if (found["runs_until"] or float("inf")) < time.time():
        raise InputError("The deadline for runs has passed already.")
    return found | {"players": "bots"}


def term_fields() -> dict[str, forms.Field]:
    """What the host can still change while the season runs."""
    return {
        "runs": forms.IntegerField(
            label=_("Ranked runs a team"), min_value=1, max_value=50, initial=5
        ),
        "teams_until": _DeadlineField(_("Teams can change until")),
        "runs_until": _DeadlineField(_("Runs can start until")),
        "zone": forms.CharField(required=False, max_length=64, widget=forms.HiddenInput),
    }


def terms(chosen: Json) -> Json:
    """Deadlines are typed in the time zone of the host's browser, and kept as Unix times."""
    name = chosen["zone"] if chosen["zone"] in zoneinfo.available_timezones() else ""
    zone = zoneinfo.ZoneInfo(name) if name else datetime.UTC
    moments = {key: chosen[key] and chosen[key].replace(tzinfo=zone) for key in DEADLINES}
    return {"runs": chosen["runs"]} | {key: at and at.timestamp() for key, at in moments.items()}


class _DeadlineField(forms.DateTimeField):
    def __init__(self, label: str) -> None:
        widget = forms.DateTimeInput({"type": "datetime-local"})
        super().__init__(label=label, help_text=_("Empty is no deadline."), required=False)
        self.widget = widget

    def validate(self, value: Any) -> None:
        if value and value.year not in _YEARS:
            raise forms.ValidationError(_("Check the year."))
