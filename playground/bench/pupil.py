"""A scripted student who follows the room wherever it leads, through any outage."""

import asyncio
import contextlib
import random

from games.core import Json
from playground.bench.device import Device
from playground.bench.ledger import GameNotes, Ledger, Turn, Vote
from playground.bench.link import RETRY_SECONDS, Link, Refused
from playground.bench.pace import Pace
from playground.bench.players import any_action
from playground.bench.steering import Steering

_VOTE_SECONDS = 0.5  # A seat may send two commands a second.


class Pupil:
    """`bar` is the socket to the room, which every page of a student keeps open."""

    bar: Link

    def __init__(
        self,
        device: Device,
        name: str,
        pace: Pace,
        luck: random.Random,
        ledger: Ledger | None = None,
    ) -> None:
        self.device, self.name, self._pace, self._luck = device, name, pace, luck
        self.game: Link | None = None
        self.notes, self.has_sat_down = GameNotes(), asyncio.Event()
        self._ledger, self._last_game = ledger, ""

    async def join(self, room: str) -> None:
        await self.device.submit(room, {"name": self.name})
        self.bar = self.device.link("/ws" + room)
        await self.bar.until(bool)
        if self._ledger:
            self._ledger.students.append(self.name)

    async def attend(self) -> None:
        """Until it is cancelled."""
        with contextlib.closing(self.bar):
            while True:
                frame = await self.bar.until(self._has_work)
                if path := self._new_game(frame):
                    await self._play(path, frame["activity"]["game"])
                    continue
                try:
                    await (self.bar.command("again") if _may_repeat(frame) else self._vote())
                except Refused:  # The activity has moved on.
                    await asyncio.sleep(RETRY_SECONDS)

    async def give_up(self) -> None:
        """Beside `attend`, which goes on once the game has ended."""
        if game := self.game:
            notes = self.notes
            with contextlib.suppress(Refused):
                await game.command("leave")
                notes.left = True

    def _has_work(self, frame: Json) -> bool:
        return bool(self._new_game(frame) or _may_repeat(frame) or _open_question(frame))

    def _new_game(self, frame: Json) -> str:
        go = frame["go"]
        is_new = go and go["urgent"] and "/games/" in go["url"] and go["url"] != self._last_game
        return str(go["url"]) if is_new else ""

    async def _play(self, path: str, kind: str) -> None:
        self._last_game = path
        notes = self._ledger.games[path.split("/")[-2]] if self._ledger else GameNotes()
        with contextlib.closing(await self.device.open_page(path)) as link:
            self.game, self.notes = link, notes
            try:
                if kind == "pacman":
                    await Steering(link, notes).play(self._pace, self._luck)
                    notes.ending = {"scores": [link.frame["views"][-1]["score"]], "winner": None}
                else:
                    await self._take_turns(link, notes, kind)
                    notes.ending = link.frame["outcome"]
            finally:
                self.game = None

    async def _take_turns(self, link: Link, notes: GameNotes, kind: str) -> None:
        seat = [player["name"] for player in (await link.until(bool))["players"]].index(self.name)
        self.has_sat_down.set()

        def is_due(frame: Json) -> bool:
            return bool(frame["status"] == "finished" or frame["actor"] == seat or frame["paused"])

        while (await link.until(is_due))["status"] != "finished":
            await self._pace.wait()
            if (frame := link.frame)["status"] == "finished":
                break
            if frame["actor"] == seat:
                notes.turns.append(turn := Turn(frame["seq"], seat, self._choose(kind, frame)))
                turn.acknowledged = await link.act(turn.seq, turn.action)
                if turn.acknowledged:
                    self._pace.seen()
            elif frame["paused"]:
                with contextlib.suppress(Refused):
                    await link.command("resume")

    def _choose(self, kind: str, frame: Json) -> str:
        if kind == "2048":
            return str(
                self._luck.choice([key for key in frame["legal"]["actions"] if key in "NESW"])
            )
        return any_action(frame["legal"], self._luck)

    async def _vote(self) -> None:
        await self._pace.wait()
        if question := _open_question(frame := self.bar.frame):
            vote = Vote(any_action(question["legal"], self._luck))
            if self._ledger:
                key = (frame["activity"]["id"], self.name, question["number"])
                self._ledger.votes[key].append(vote)
            await self.bar.command("vote", {"question": question["number"], "action": vote.action})
            vote.acknowledged = True
            await asyncio.sleep(_VOTE_SECONDS)


def _may_repeat(frame: Json) -> bool:
    return bool((frame["activity"] or {}).get("may_repeat"))


def _open_question(frame: Json) -> Json | None:
    question = (frame["activity"] or {}).get("question")
    return question if question and question["legal"] else None
