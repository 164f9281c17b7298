"""Writes phrases and numbers in the active language."""

from django.utils.formats import get_format
from django.utils.translation import gettext, ngettext

from games.core import InputError
from games.core.phrases import Numeral, Phrase


def translated(text: object) -> str:
    """A phrase or an InputError in the active language. Any other text stays as it is."""
    if isinstance(text, InputError):
        text = text.phrase
    if not isinstance(text, Phrase):
        return str(text)
    template = ngettext(text.template, *text.plural) if text.plural else gettext(text.template)
    if not text.params:
        return template
    if isinstance(text.params, dict):
        return template % {name: _parameter(each) for name, each in text.params.items()}
    return template % tuple(map(_parameter, text.params))


def decimal(value: float, specification: str) -> str:
    """As `format` writes it, with the active language's separators."""
    signs = {".": get_format("DECIMAL_SEPARATOR"), ",": get_format("THOUSAND_SEPARATOR")}
    return format(value, specification).translate(str.maketrans(signs))


def _parameter(value: object) -> object:
    if isinstance(value, Numeral):
        return decimal(value.value, value.spec)
    return translated(value) if isinstance(value, Phrase) else value
