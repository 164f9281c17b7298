"""Stored texts of a room, in the language of whoever reads them."""

import contextlib
import functools

from django.conf import settings
from django.utils import translation

from games.core import InputError
from playground.classroom.formats import stored_format


def shown_title(title: str, format_name: str, game: str) -> str:
    """Of an activity or a plan. A title that the host has typed stays as it is."""
    usual = _usual_titles(format_name, game)
    return usual.get(translation.get_language() or "", title) if title in usual.values() else title


@functools.cache
def _usual_titles(format_name: str, game: str) -> dict[str, str]:
    titles = {}
    for language, _name in settings.LANGUAGES:
        # A plan may be for a game that an extension had added.
        with translation.override(language), contextlib.suppress(KeyError, InputError):
            titles[language] = stored_format(format_name).usual_title(game)
    return titles
