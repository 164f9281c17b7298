"""A scripted teacher and scripted students, who carry on through any outage."""

import asyncio
import contextlib
import random
from dataclasses import dataclass
from typing import Self

from games.core import Json
from playground.bench.browser import Browser
from playground.bench.ledger import GameNotes, Ledger, Turn, Vote
from playground.bench.pacman import PacmanPlayer
from playground.bench.sockets import RETRY_SECONDS, Network, PageSocket, Refused

LARGEST_CLASS = 150
_VOTE_SECONDS = 0.5  # A seat may send two commands a second.


@dataclass
class Teacher:
    """The host of a room, with the wall open. `room` is the room's path."""

    browser: Browser
    room: str
    wall: PageSocket

    @classmethod
    async def open_room(cls, network: Network) -> Self:
        browser = Browser(network)
        console, _page = await browser.submit("/class/", {"key": network.host_key})
        return cls(browser, console.removesuffix("host/"), browser.connect("/ws" + console))

    @property
    def activity(self) -> Json:
        return self.wall.frame["activity"] or {}

    async def start(self, name: str, game: str) -> None:
        """With its usual options, and with every board on the wall."""
        await self.wall.until(bool)
        before = self.activity.get("id")
        await self.wall.command("start", {"format": name, "game": game})
        await self.wall.command("boards", True)
        await self.wall.until(lambda _frame: self.activity.get("id") != before)

    async def end(self) -> None:
        await self.wall.command("end")
        await self.wall.until(lambda _frame: self.activity["phase"] == "closed")


class Pace:
    """Thinks for about `period` seconds before each action."""

    def __init__(self, period: float, rng: random.Random) -> None:
        self.period, self._rng = period, rng

    async def wait(self) -> None:
        await asyncio.sleep(self.period * self._rng.uniform(0.5, 1.5))

    def seen(self) -> None:
        """The action has shown on their screen."""


class Student:
    """Plays and votes as the room asks. Every page of a student keeps `room_socket` open."""

    room_socket: PageSocket

    def __init__(
        self,
        browser: Browser,
        name: str,
        pace: Pace,
        rng: random.Random,
        ledger: Ledger | None = None,
    ) -> None:
        self.browser, self.name, self._pace, self._rng = browser, name, pace, rng
        self.game: PageSocket | None = None
        self.notes, self.has_sat_down = GameNotes(), asyncio.Event()
        self._ledger, self._last_game = ledger, ""

    async def join(self, room: str) -> None:
        await self.browser.submit(room, {"name": self.name})
        self.room_socket = self.browser.connect("/ws" + room)
        await self.room_socket.until(bool)
        if self._ledger:
            self._ledger.students.append(self.name)

    async def attend(self) -> None:
        """Until it is cancelled."""
        with contextlib.closing(self.room_socket):
            while True:
                frame = await self.room_socket.until(self._has_work)
                if self._new_game(frame):
                    await self._play(frame["activity"]["game"])
                    continue
                try:
                    if _may_repeat(frame):
                        await self.room_socket.command("again")
                    else:
                        await self._vote()
                except Refused:  # The activity has moved on.
                    await asyncio.sleep(RETRY_SECONDS)

    async def open_game(self) -> PageSocket:
        """The one to which the room sends them next."""
        self._last_game = self._new_game(await self.room_socket.until(self._new_game))
        return await self.browser.open_page(self._last_game)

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

    async def _play(self, kind: str) -> None:
        with contextlib.closing(await self.open_game()) as socket:
            game_id = self._last_game.split("/")[-2]
            notes = self._ledger.games[game_id] if self._ledger else GameNotes()
            self.game, self.notes = socket, notes
            try:
                if kind == "pacman":
                    await PacmanPlayer(socket, notes).play(self._pace.period / 2, self._rng)
                    notes.ending = {"scores": [socket.frame["views"][-1]["score"]], "winner": None}
                else:
                    await self._take_turns(socket, notes, kind)
                    notes.ending = socket.frame["outcome"]
            finally:
                self.game = None

    async def _take_turns(self, socket: PageSocket, notes: GameNotes, kind: str) -> None:
        seat = [player["name"] for player in (await socket.until(bool))["players"]].index(self.name)
        self.has_sat_down.set()

        def is_due(frame: Json) -> bool:
            return bool(frame["status"] == "finished" or frame["actor"] == seat or frame["paused"])

        while (await socket.until(is_due))["status"] != "finished":
            await self._pace.wait()
            if (frame := socket.frame)["status"] == "finished":
                break
            if frame["actor"] == seat:
                notes.turns.append(turn := Turn(frame["seq"], seat, self._choose(kind, frame)))
                turn.acknowledged = await socket.act(turn.seq, turn.action)
                if turn.acknowledged:
                    self._pace.seen()
            elif frame["paused"]:
                with contextlib.suppress(Refused):
                    await socket.command("resume")

    def _choose(self, kind: str, frame: Json) -> str:
        if kind == "2048":
            return str(
                self._rng.choice([key for key in frame["legal"]["actions"] if key in "NESW"])
            )
        return any_action(frame["legal"], self._rng)

    async def _vote(self) -> None:
        await self._pace.wait()
        if question := _open_question(frame := self.room_socket.frame):
            vote = Vote(any_action(question["legal"], self._rng))
            if self._ledger:
                key = (frame["activity"]["id"], self.name, question["number"])
                self._ledger.votes[key].append(vote)
            value = {"question": question["number"], "action": vote.action}
            await self.room_socket.command("vote", value)
            vote.acknowledged = True
            await asyncio.sleep(_VOTE_SECONDS)


def _may_repeat(frame: Json) -> bool:
    return bool((frame["activity"] or {}).get("may_repeat"))


def _open_question(frame: Json) -> Json | None:
    question = (frame["activity"] or {}).get("question")
    return question if question and question["legal"] else None


def any_action(legal: Json, rng: random.Random) -> str:
    """In backgammon: roll or take, or a random path through the graph of steps."""
    if (graph := legal["steps"]) is None:
        return str(legal["actions"][0])
    words, node = ["move"], len(graph) - 1
    while graph[node]:
        origin, target, _die, node = rng.choice(graph[node])
        words.append(f"{'bar' if origin == 25 else origin}/{target or 'off'}")
    return " ".join(words)
