"""Forms and fields that any game's pages can use."""

import contextlib
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core import InputError, Seed
from games.core.chance import MAX_SEED_TEXT
from playground.common.languages.text import translated
from playground.common.names import MAX_NAME
from playground.visitors.identity import clean_name, recover

MAX_STEPS_A_REQUEST = 2000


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
