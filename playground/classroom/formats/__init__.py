"""The kinds of activity. base.py says what each provides."""

import contextlib
import functools
from collections.abc import Callable

from django.conf import settings
from django.utils import translation

from games.core import InputError
from playground.classroom.formats.base import Format
from playground.classroom.formats.free import FreePlay
from playground.classroom.formats.poll import Poll
from playground.classroom.formats.same_seed import SameSeed
from playground.classroom.formats.season import Season
from playground.classroom.formats.shootout import Shootout
from playground.classroom.formats.tournament import Tournament
from playground.classroom.models import Activity, Plan
from playground.classroom.state import ActivityState, Opening
from playground.common.errors import Refusal

_FORMATS: dict[str, Format] = {
    each.name: each for each in (FreePlay(), SameSeed(), Tournament(), Poll(), Shootout(), Season())
}


def register(kind: Format) -> None:
    """One that another app starts from its own page. It suits no game."""
    _FORMATS[kind.name] = kind


def all_formats() -> list[Format]:
    """Those that a host can start from the room's page."""
    return [each for each in _FORMATS.values() if each.games()]


def format_names(test: Callable[[Format], bool]) -> list[str]:
    return [name for name, each in _FORMATS.items() if test(each)]


def get_format(name: str, game: str) -> Format:
    if name not in _FORMATS or game not in [each.name for each in _FORMATS[name].games()]:
        raise Refusal("invalid", "There is no such activity.")
    return _FORMATS[name]


def stored_format(name: str) -> Format:
    """Of an activity or a plan that exists."""
    return _FORMATS[name]


def format_of(activity: ActivityState) -> Format:
    return _FORMATS[activity.model.format]


def stage_of(activity: ActivityState) -> str:
    """Changes whenever the wall has something new to show."""
    return format_of(activity).stage(activity) if activity.is_running else activity.model.phase


def shown_title(titled: Activity | Plan | Opening) -> str:
    """In the reader's language, unless the host has typed it."""
    title, usual = titled.title, _usual_titles(titled.format, titled.game)
    return usual.get(translation.get_language() or "", title) if title in usual.values() else title


@functools.cache
def _usual_titles(format_name: str, game: str) -> dict[str, str]:
    titles = {}
    for language, _name in settings.LANGUAGES:
        # A plan may be for a game that an extension had added.
        with translation.override(language), contextlib.suppress(KeyError, InputError):
            titles[language] = stored_format(format_name).usual_title(game)
    return titles
