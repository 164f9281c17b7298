"""The kinds of activity."""

from playground.classroom.formats.base import Format
from playground.classroom.formats.free import FreePlay
from playground.classroom.formats.poll import Poll
from playground.classroom.formats.same_seed import SameSeed
from playground.classroom.formats.season import Season
from playground.classroom.formats.shootout import Shootout
from playground.classroom.formats.tournament import Tournament
from playground.classroom.snapshot import Ledger
from playground.common.errors import Refusal

_FORMATS: dict[str, Format] = {
    each.name: each for each in (FreePlay(), SameSeed(), Tournament(), Poll(), Shootout(), Season())
}


def register(kind: Format) -> None:
    """One that another app starts from its own page. It has no `games`."""
    _FORMATS[kind.name] = kind


def all_formats() -> list[Format]:
    """Those that a host can start from the room's page."""
    return [each for each in _FORMATS.values() if each.games()]


def get_format(name: str, game: str) -> Format:
    if name not in _FORMATS or game not in _FORMATS[name].games():
        raise Refusal("invalid", "There is no such activity.")
    return _FORMATS[name]


def stored_format(name: str) -> Format:
    """Of an activity or a plan that exists."""
    return _FORMATS[name]


def format_of(ledger: Ledger) -> Format:
    return _FORMATS[ledger.activity.format]
