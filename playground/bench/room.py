"""A room on the benchmark's server: its host with the wall open, and its students."""

import asyncio
import re
from dataclasses import dataclass
from typing import Self

from games.core import Json
from playground.bench.client import Tab, Visitor


@dataclass
class Student:
    """`bar` is the socket to the room, which every page of a student keeps open."""

    visitor: Visitor
    bar: Tab

    async def open_game(self, other_than: str = "") -> tuple[str, Tab]:
        """The game to which the room sends them: its path and its socket."""

        def is_sent(frame: Json) -> bool:
            go = frame["go"]
            return bool(go and go["urgent"] and "/games/" in go["url"] and go["url"] != other_than)

        path, page = await self.visitor.get((await self.bar.until(is_sent))["go"]["url"])
        socket = re.search(r'"socket": "([^"]+)"', page)
        assert socket
        return path, await Tab.open(self.visitor, socket[1])


@dataclass
class Room:
    path: str
    host: Visitor
    wall: Tab

    @classmethod
    async def open(cls, url: str) -> Self:
        host = Visitor(url)
        console, _page = await host.submit("/class/", {})
        return cls(console.removesuffix("host/"), host, await Tab.open(host, "/ws" + console))

    async def admit(self, count: int) -> list[Student]:
        async def join(number: int) -> Student:
            visitor = Visitor(self.host.url)
            await visitor.submit(self.path, {"name": f"Student {number}"})
            return Student(visitor, await Tab.open(visitor, "/ws" + self.path))

        return await asyncio.gather(*map(join, range(1, count + 1)))

    async def start(self, name: str, game: str) -> None:
        """With its usual options, and with every board on the wall."""
        await self.wall.command("start", {"format": name, "game": game})
        await self.wall.command("boards", True)

    async def end(self) -> None:
        await self.wall.command("end")
        await self.wall.until(lambda frame: frame["activity"]["phase"] == "closed")
