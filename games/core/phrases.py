"""English text that keeps its template and parameters, so that a site can translate it later."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # Bots run this file on Python 3.9.
    from typing import Self


@dataclass(frozen=True)
class Numeral:
    """A parameter that each language writes with its own separators. `spec` is as for `format`."""

    value: float
    spec: str = ","

    def __str__(self) -> str:
        return format(self.value, self.spec)


class Phrase(str):
    """The string `template % params`, as in `Phrase("row %(row)d is empty", row=3)`.

    A parameter that is a phrase, or an InputError, is translated with the template. Any other
    string is shown as it is. A template without parameters may hold a bare `%`.
    """

    template: str
    params: tuple[Any, ...] | dict[str, Any]
    plural: tuple[str, int] | None = None
    """The template for several things, and their count."""

    def __new__(cls, template: str, /, *values: object, **named: object) -> Self:
        params = {name: _kept(each) for name, each in named.items()} or tuple(map(_kept, values))
        phrase = super().__new__(cls, template % params if params else template)
        phrase.template, phrase.params = str(template), params
        return phrase


def plural_phrase(one: str, many: str, count: int, /, *values: object, **named: object) -> Phrase:
    """A phrase whose template depends on a count, as with `ngettext`."""
    phrase = Phrase(one if count == 1 else many, *values, **named)
    phrase.template, phrase.plural = one, (many, count)
    return phrase


def _kept(value: object) -> object:
    """Of an error, only its text is kept, and not its traceback."""
    if isinstance(value, BaseException):
        return getattr(value, "phrase", None) or str(value)
    return value
