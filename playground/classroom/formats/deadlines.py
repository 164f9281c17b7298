"""Deadlines in a form. They are typed in the time zone of the host's browser."""

import datetime
import functools
import zoneinfo
from typing import Any

from django import forms
from django.utils.translation import gettext as _

_YEARS = range(2000, 2200)
_zones = functools.cache(zoneinfo.available_timezones)  # It opens every zone's file.


class DeadlineField(forms.DateTimeField):
    def __init__(self, label: str, hint: str = "") -> None:
        super().__init__(label=label, help_text=hint or _("Empty is no deadline."), required=False)
        self.widget = forms.DateTimeInput({"type": "datetime-local"})

    def validate(self, value: Any) -> None:
        if value and value.year not in _YEARS:
            raise forms.ValidationError(_("Check the year."))


def zone_field() -> forms.Field:
    """Name it `zone`, and static/classroom/forms.js fills it in."""
    return forms.CharField(required=False, max_length=64, widget=forms.HiddenInput)


def in_zone(typed: datetime.datetime | None, zone: str) -> datetime.datetime | None:
    """An unknown zone stands for UTC."""
    is_known = typed and zone and zone in _zones()
    return typed and typed.replace(tzinfo=zoneinfo.ZoneInfo(zone) if is_known else datetime.UTC)
