"""Plays Pac-Man as a page does, and notes what it was shown."""

import asyncio
import contextlib
import random

from games.core import Json
from playground.bench.ledger import GameNotes
from playground.bench.link import Head, Link, Refused
from playground.bench.pace import Pace

_CONFIRM_TICKS = 3  # As in static/play/pacman/controls.js.
_OPEN_TICKS = 10
"""A late turn may still change these, in a frame that a lost socket never brings."""


def sight_of(view: Json) -> tuple[int, int, Json]:
    return view["lives"], view["score"], view["pacman"]


class Steering:
    def __init__(self, link: Link, notes: GameNotes) -> None:
        self._link, self._notes = link, notes
        self._epoch, self._tick, self._confirmed = (0, 0), 0, 0
        link.on_frame = self._watch

    async def play(self, pace: Pace, luck: random.Random) -> None:
        link, number = self._link, 0
        while (frame := await link.until(bool))["status"] != "finished":
            if frame["paused"]:
                with contextlib.suppress(Refused):
                    await link.command("resume")
            else:
                number = max(number, frame["steered"]) + 1
                turn = {"tick": frame["seq"], "direction": luck.choice("NESW")}
                link.tell(type="steer", epoch=frame["epoch"], number=number, **turn)
            await asyncio.sleep(pace.period / 2)

    def _watch(self, _head: Head) -> None:
        link, frame = self._link, self._link.frame
        epoch, tick = (link.openings, frame["epoch"]), frame["views"][-1]["tick"]
        if epoch != self._epoch:
            self._go_back(frame["views"][-1])
        self._notes.sights |= {view["tick"]: sight_of(view) for view in frame["views"]}
        if epoch != self._epoch or frame["seq"] - self._confirmed >= _CONFIRM_TICKS:
            self._confirmed = frame["seq"]
            link.tell(type="seen", epoch=frame["epoch"], tick=frame["seq"])
        self._epoch, self._tick = epoch, tick

    def _go_back(self, view: Json) -> None:
        notes, tick = self._notes, view["tick"]
        if tick < self._tick:
            notes.rewinds.append(self._tick - tick)
            notes.undone_deaths += view["lives"] > notes.sights[self._tick][0]
        for unsure in range(min(tick, self._tick - _OPEN_TICKS), self._tick + 1):
            notes.sights.pop(unsure, None)
