"""Translates a finished English sentence, by finding the message that it was made from.

The rules, the agents, job workers and the tasks that viewers share all speak English, and what
they say is stored as it is. It is translated only when it is shown.
"""

import functools
import json
import re
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils.formats import number_format
from django.utils.translation import get_language, gettext, ngettext

from playground.common.languages.compiling import PATTERNS

PLACEHOLDER = re.compile(r"%(?:\((\w+)\))?([sd%])")
_LONGEST = 500
_GROUPED_NUMBER = re.compile(r"\d{1,3}(,\d{3})+")
_WORD = re.compile("[A-Za-z]{3}")


class _Pattern(NamedTuple):
    forms: list[str]
    pieces: list[str]
    """What stands between the placeholders."""
    placeholders: list[tuple[str, str]]

    def values_in(self, text: str) -> tuple[str, ...] | None:
        if not all(piece in text for piece in self.pieces):
            return None
        groups = [r"(-?\d+)" if kind == "d" else "(.+?)" for _name, kind in self.placeholders]
        parts = zip(self.pieces, [*groups, ""], strict=True)
        found = re.fullmatch("".join(re.escape(piece) + group for piece, group in parts), text)
        return found.groups() if found else None

    def translated(self, values: tuple[str, ...]) -> str:
        if len(self.forms) == 1:
            text = gettext(self.forms[0])
        else:
            count = next((each for each in values if each.isdecimal()), 2)
            text = ngettext(self.forms[0], self.forms[1], int(count))
        told = [_retold_value(value) for value in values]
        named = {name: value for (name, _kind), value in zip(self.placeholders, told, strict=True)}
        in_order = iter(told)
        return PLACEHOLDER.sub(
            lambda found: (
                "%" if found[2] == "%" else named[found[1]] if found[1] else next(in_order)
            ),
            text,
        )


def retold(text: str) -> str:
    """In the active language. A text that no message gives is returned as it is."""
    language = get_language()
    if language in (None, settings.LANGUAGE_CODE) or len(text) > _LONGEST:
        return text
    return _retold(text, language)


@functools.lru_cache(maxsize=2048)
def _retold(text: str, _language: str) -> str:
    if (translated := gettext(text)) != text:
        return translated
    for pattern in _patterns(*settings.LOCALE_PATHS):
        if (values := pattern.values_in(text)) is not None:
            return pattern.translated(values)
    return text


def _retold_value(value: str) -> str:
    """One reason often holds another. Single words and quotations are someone's own text."""
    if _GROUPED_NUMBER.fullmatch(value):
        return number_format(int(value.replace(",", "")), force_grouping=True)
    is_quoted = value[0] in "'\"" and value[-1] == value[0]
    return retold(value) if " " in value and not is_quoted else value


@functools.cache
def _patterns(*folders: Path) -> list[_Pattern]:
    """Outer sentences before those that they may hold, and then the most specific first.

    One without a word of its own would match too much.
    """
    messages = [
        forms
        for folder in folders
        for forms in json.loads((Path(folder) / PATTERNS).read_text(encoding="utf-8"))
    ]
    patterns = [_pattern(forms, form) for forms in messages for form in forms]
    worded = [each for each in patterns if _WORD.search("".join(each.pieces))]
    return sorted(worded, key=lambda each: (not each.pieces[0], -sum(map(len, each.pieces))))


def _pattern(forms: list[str], form: str) -> _Pattern:
    first, *rest = PLACEHOLDER.split(form)
    pieces, placeholders = [first], []
    for name, kind, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        if kind == "%":
            pieces[-1] += "%" + after
        else:
            placeholders.append((name, kind))
            pieces.append(after)
    return _Pattern(forms, pieces, placeholders)
