"""The stepper as a lesson's exhibit. Its script is static/stepper/exhibit.js."""

import functools
from typing import Annotated

import msgspec

from games.core import InputError, Json
from games.core.registry import game_info
from games.core.shapes import read_value
from playground.stepper.options import Options
from playground.stepper.traces import trace_of

_Step = Annotated[int, msgspec.Meta(ge=0, le=2000)]


class _Shown(Options, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    start: _Step = 0
    stop: _Step | None = None
    ask: bool = False
    """Whether a ? marks the value that the next step gives."""


def check(options: Json) -> Json:
    """Raises InputError."""
    shown: _Shown = read_value(options, _Shown, "exhibit")
    file = shown.game and game_info(shown.game).file
    if not shown.game or (file and file.is_shipped):
        last = _last_step(shown)
    elif shown.stop is None:  # Searching it here could hold up every game on the server.
        raise InputError("for this game, stop must name the last step to show")
    else:
        last = shown.stop
    stop = last if shown.stop is None else shown.stop
    if not shown.start <= stop <= last:
        raise InputError(
            "start and stop must be steps from 0 to %(last)s, in this order", last=last
        )
    given: Json = msgspec.json.decode(msgspec.json.encode(shown))
    return given | {"start": shown.start, "stop": stop}


def beats(options: Json) -> int:
    return int(options["stop"] - options["start"])


def trace(options: Json) -> Json:
    """The whole of what these options show."""
    return trace_of(read_value(options, _Shown, "exhibit"))


@functools.lru_cache(maxsize=64)
def _last_step(shown: _Shown) -> int:
    if not (steps := trace_of(shown)["steps"]):
        raise InputError("the game is over")
    return len(steps) - 1
