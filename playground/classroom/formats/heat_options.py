"""What a host can choose for a shoot-out."""

import re
from typing import Any, cast

from django import forms
from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom.formats._lines import read_lines
from playground.classroom.formats.base import bank_field, players_field
from playground.live.classroom_game import ClassroomGame, Heats
from playground.live.descriptor import get_descriptor
from playground.live.forms import as_validation_error

MAX_HEATS = 12
MAX_MARKS = 3
_MAX_TYPED = 2000
_CONTEST_POINTS = "12 10 8 7 6 5 4 3 2 1"


def fields(teaching: ClassroomGame) -> dict[str, forms.Field]:
    heats = cast(Heats, teaching)
    targets = {0: _("None")} | {2**power: str(2**power) for power in range(5, 17)}
    return {
        "heats": _HeatsField(heats),
        "players": players_field("either"),
        "least": forms.FloatField(
            label=_("Least seconds a move"),
            help_text=_("So that the audience can follow."),
            min_value=0,
            max_value=5,
            initial=0.1,
        ),
        "rounds": _limit(_("Moves a heat"), 100_000, 1000),
        "seconds": _limit(_("Seconds a heat"), 7200, 120),
        "tile": forms.TypedChoiceField(
            label=_("Target tile"), choices=targets, coerce=int, initial=0
        ),
        "bank": bank_field(),
        "points": _PointsField(),
        "marks": _MarksField(get_descriptor(teaching.name).agent_titles()),
    }


def _limit(label: str, most: int, initial: int) -> forms.Field:
    return forms.IntegerField(
        label=label, help_text=_("0 is no limit."), min_value=0, max_value=most, initial=initial
    )


class _HeatsField(forms.CharField):
    """Cleans to each heat's settings."""

    def __init__(self, heats: Heats) -> None:
        super().__init__(
            label=_("Heats"),
            help_text=heats.heat_help(),
            initial=heats.usual_heats,
            max_length=_MAX_TYPED,
            widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
        )
        self._heats = heats

    def clean(self, value: Any) -> list[Json]:
        with as_validation_error():
            settings = read_lines(super().clean(value), self._heats.read_heat)
        if len(settings) > MAX_HEATS:
            raise forms.ValidationError(_("A shoot-out has at most %d heats.") % MAX_HEATS)
        return settings


class _PointsField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Points by place"),
            help_text=_("From first place on. Later places get none."),
            initial=_CONTEST_POINTS,
            max_length=_MAX_TYPED,
        )

    def clean(self, value: Any) -> list[int]:
        words = re.findall(r"[^\s,;]+", super().clean(value))
        if not words or not all(re.fullmatch("[0-9]{1,4}", word) for word in words):
            raise forms.ValidationError(_("Write whole numbers up to 9999, such as 12 10 8."))
        points = list(map(int, words))
        if points != sorted(points, reverse=True):
            raise forms.ValidationError(_("No place can earn more than the one before it."))
        return points


class _MarksField(forms.MultipleChoiceField):
    def __init__(self, agents: dict[str, str]) -> None:
        super().__init__(
            label=_("Our agents, as marks to beat"),
            help_text=_("Up to %d. They take no place from a student.") % MAX_MARKS,
            choices=agents,
            initial=["corner"],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def clean(self, value: Any) -> list[str]:
        if len(marks := list(dict.fromkeys(super().clean(value)))) > MAX_MARKS:
            raise forms.ValidationError(_("At most %d agents can enter.") % MAX_MARKS)
        return marks
