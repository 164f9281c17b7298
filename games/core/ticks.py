"""Chance and logs of one-player tick games. An entry such as "W12" holds an input for 12 ticks."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from games.core.chance import DrawKey, Seed
from games.core.errors import InputError, quoted
from games.core.protocols import State, TickGame
from games.core.replay import Entry, ReplayError

_RUN = re.compile(r"([^0-9])([1-9][0-9]{0,8})")


def tick_word(seed: Seed, tick: int) -> int:
    """The 64 random bits of a tick, which counts from 0."""
    return seed.word(DrawKey("tick", 0, 0, tick)) >> 192


def pack_inputs(inputs: Iterable[str]) -> list[Entry]:
    return [Entry(0, f"{each}{sum(1 for _ in run)}") for each, run in itertools.groupby(inputs)]


def unpack_inputs(log: Iterable[Entry]) -> Iterator[str]:
    for actor, action in log:
        run = _RUN.fullmatch(action)
        if actor != 0 or not run:
            raise InputError("%s is no input of seat 0 with its number of ticks", quoted(action))
        yield from itertools.repeat(run[1], int(run[2]))


def replay_ticks(
    game: TickGame[State], settings: Mapping[str, Any], log: Iterable[Entry], seed: Seed
) -> tuple[State, int]:
    """The last state, and the number of ticks that led to it."""
    state, tick = game.start(settings), 0
    try:
        for each in unpack_inputs(log):
            state = game.step(state, (each,), tick_word(seed, tick))
            tick += 1
    except InputError as error:
        raise ReplayError("tick %(tick)s: %(error)s", tick=tick + 1, error=error) from None
    return state, tick
