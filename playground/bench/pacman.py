"""Plays Pac-Man as a page does, and notes what it was shown."""

import asyncio
import contextlib
import random

from games.core import Json
from playground.bench.ledger import GameNotes
from playground.bench.sockets import Head, PageSocket, Refused

_CONFIRM_TICKS = 3  # As in static/play/pacman/controls.js.
_OPEN_TICKS = 10
"""A late turn may still change these, in a frame that a lost socket never brings."""


def summary_of(view: Json) -> tuple[int, int, Json]:
    return view["lives"], view["score"], view["pacman"]


class PacmanPlayer:
    def __init__(self, socket: PageSocket, notes: GameNotes) -> None:
        self._socket, self._notes = socket, notes
        self._epoch, self._tick, self._confirmed = (0, 0), 0, 0
        self._turns = 0
        socket.on_frame = self.watch

    async def play(self, pause_seconds: float, rng: random.Random) -> None:
        """To the end of the game."""
        socket = self._socket
        while (frame := await socket.until(bool))["status"] != "finished":
            if frame["paused"]:
                with contextlib.suppress(Refused):
                    await socket.command("resume")
            else:
                self.steer(rng)
            await asyncio.sleep(pause_seconds)

    def steer(self, rng: random.Random) -> int:
        """Gives the turn's number, which a frame's `steered` acknowledges."""
        frame = self._socket.frame
        self._turns = number = max(self._turns, frame["steered"]) + 1
        turn = {"tick": frame["seq"], "direction": rng.choice("NESW")}
        self._socket.tell(type="steer", epoch=frame["epoch"], number=number, **turn)
        return int(number)

    def watch(self, _head: Head) -> None:
        socket, frame = self._socket, self._socket.frame
        epoch, tick = (socket.openings, frame["epoch"]), frame["views"][-1]["tick"]
        if epoch != self._epoch:
            self._go_back(frame["views"][-1])
        self._notes.summaries |= {view["tick"]: summary_of(view) for view in frame["views"]}
        if epoch != self._epoch or frame["seq"] - self._confirmed >= _CONFIRM_TICKS:
            self._confirmed = frame["seq"]
            socket.tell(type="seen", epoch=frame["epoch"], tick=frame["seq"])
        self._epoch, self._tick = epoch, tick

    def _go_back(self, view: Json) -> None:
        notes, tick = self._notes, view["tick"]
        if tick < self._tick:
            notes.rewinds.append(self._tick - tick)
            notes.undone_deaths += view["lives"] > notes.summaries[self._tick][0]
        for unsure in range(min(tick, self._tick - _OPEN_TICKS), self._tick + 1):
            notes.summaries.pop(unsure, None)
