"""A scripted host with the wall open, who carries on through any outage."""

from dataclasses import dataclass
from typing import Self

from games.core import Json
from playground.bench.device import Device
from playground.bench.link import Link
from playground.bench.network import Network


@dataclass
class Teacher:
    device: Device
    room: str
    wall: Link

    @classmethod
    async def open_room(cls, network: Network) -> Self:
        device = Device(network)
        console, _page = await device.submit("/class/", {})
        return cls(device, console.removesuffix("host/"), device.link("/ws" + console))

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
