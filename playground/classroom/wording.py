"""Stored texts of a room, in the language of whoever reads them."""

import functools

from django.conf import settings
from django.utils import translation

from games.core import InputError
from playground.classroom.formats import get_format
from playground.live.kinds import get_kind
from playground.live.teaching import get_teaching


def shown_title(title: str, format_name: str, game: str) -> str:
    """Of an activity or a plan. A title that the host has typed stays as it is."""
    usual = _usual_titles(format_name, game)
    return usual.get(translation.get_language() or "", title) if title in usual.values() else title


@functools.cache
def _usual_titles(format_name: str, game: str) -> dict[str, str]:
    try:
        kind_of_activity = get_format(format_name, game)
    except InputError:
        return {}
    titles = {}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            format_title = kind_of_activity.title(get_teaching(game))
            titles[language] = f"{format_title}: {get_kind(game).title()}"
    return titles
