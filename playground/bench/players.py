"""Scripted students. Each acts on a schedule, whether or not the server keeps up.

A delay counts from the moment at which the action was due, so a slow answer also counts
against the actions that had to wait for it.
"""

import asyncio
import random
import time
from abc import ABC, abstractmethod

from games.core import Json
from playground.bench.client import Tab
from playground.bench.room import Student

_CONFIRM_TICKS = 3  # As in static/play/pacman/controls.js.


class Player(ABC):
    period = 2.0

    def __init__(self, student: Student, luck: random.Random) -> None:
        self.student, self.luck = student, luck
        self.delays: list[float] = []

    async def play(self, start: float, seconds: float) -> None:
        offset = self.luck.uniform(0, self.period)
        for slot in range(max(1, round(seconds / self.period))):
            due = start + offset + slot * self.period
            await asyncio.sleep(due - time.monotonic())
            if await self.act():
                self.delays.append(time.monotonic() - due)
        await asyncio.sleep(start + seconds - time.monotonic())

    @abstractmethod
    async def sit_down(self) -> None: ...

    @abstractmethod
    async def act(self) -> bool:
        """Returns once their own frame shows the action. False if it was not their turn."""

    @abstractmethod
    async def get_up(self) -> None: ...


class _AtABoard(Player):
    tab: Tab

    async def sit_down(self) -> None:
        _path, self.tab = await self.student.open_game()

    async def get_up(self) -> None:
        await self.tab.close()


class TurnPlayer(_AtABoard):
    async def sit_down(self) -> None:
        await super().sit_down()
        names = [player["name"] for player in self.tab.frame["players"]]
        self._seat = names.index(self.student.bar.frame["me"]["name"])

    async def act(self) -> bool:
        frame = self.tab.frame
        if frame["actor"] != self._seat:
            return False
        await self.tab.send(type="act", seq=frame["seq"], action=self.choose(frame["legal"]))
        await self.tab.until(lambda later: later["seq"] > frame["seq"])
        return True

    def choose(self, legal: Json) -> str:
        return any_action(legal, self.luck)


class SlidePlayer(TurnPlayer):
    period = 0.2

    def choose(self, legal: Json) -> str:
        """Into a corner, which keeps a game going for a minute or so."""
        return str(min((each for each in legal["actions"] if each in "SWEN"), key="SWEN".find))


class MazePlayer(_AtABoard):
    """`gaps` holds the seconds and the ticks between frames while she runs."""

    async def sit_down(self) -> None:
        await super().sit_down()
        self.gaps: list[tuple[float, int]] = []
        self._steered, self._confirmed = 0, (-1, 0)
        self._last = (-1, 0, 0.0)

    async def play(self, start: float, seconds: float) -> None:
        self.tab.on_frame = self._watch
        await self.tab.command("resume")
        await super().play(start, seconds)

    async def act(self) -> bool:
        frame = self.tab.frame
        if frame["phase"] != "playing" or frame["status"] != "playing":
            return False
        number = self._steered = self._steered + 1
        turn = {"tick": frame["seq"], "direction": self.luck.choice("NESW")}
        await self.tab.send(type="steer", epoch=frame["epoch"], number=number, **turn)
        if frame["paused"]:
            await self.tab.command("resume")
        later = await self.tab.until(
            lambda later: later["steered"] >= number or later["epoch"] != frame["epoch"]
        )
        return bool(later["steered"] >= number)

    async def _watch(self, frame: Json) -> None:
        epoch, tick, now = frame["epoch"], frame["seq"], time.monotonic()
        last_epoch, last_tick, then = self._last
        if (epoch, tick) != (last_epoch, last_tick):
            self._last = (epoch, tick, now)
            if epoch == last_epoch and frame["phase"] == "playing":
                self.gaps.append((now - then, tick - last_tick))
        if epoch != self._confirmed[0] or tick - self._confirmed[1] >= _CONFIRM_TICKS:
            self._confirmed = (epoch, tick)
            await self.tab.send(type="seen", epoch=epoch, tick=tick)


class Voter(Player):
    """Changes their mind again and again."""

    async def sit_down(self) -> None:
        await self.student.bar.until(lambda frame: (frame["activity"] or {}).get("question"))

    async def act(self) -> bool:
        question = self.student.bar.frame["activity"]["question"]
        vote = {"question": question["number"], "action": any_action(question["legal"], self.luck)}
        await self.student.bar.command("vote", vote)  # Their frame comes before the answer.
        return True

    async def get_up(self) -> None:
        """The lobby stays open."""


def any_action(legal: Json, luck: random.Random) -> str:
    """In backgammon: roll or take, or a random path through the graph of steps."""
    if (graph := legal["steps"]) is None:
        return str(legal["actions"][0])
    words, node = ["move"], len(graph) - 1
    while graph[node]:
        origin, target, _die, node = luck.choice(graph[node])
        words.append(f"{'bar' if origin == 25 else origin}/{target or 'off'}")
    return " ".join(words)
