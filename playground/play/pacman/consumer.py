"""Translates the socket messages of a game of Pac-Man into calls on the live game."""

import asyncio
import contextlib
from typing import Literal

import msgspec

from playground.live.models import Seat
from playground.play.pacman.kind import KIND
from playground.play.pacman.service import MAX_LOADED_GAMES as MAX_LOADED_GAMES
from playground.play.pacman.service import loaded_games
from playground.play.pacman.session import Receipt
from playground.realtime.sockets import Ack, Command, Count, Message, Socket
from playground.realtime.warmup import warm_up


class Steer(Message):
    epoch: Count
    number: Count
    tick: Count
    direction: Literal["N", "E", "S", "W"]


class Seen(Message):
    epoch: Count
    tick: Count


class PacmanConsumer(Socket):
    decoder = msgspec.json.Decoder(Steer | Seen | Command | Ack)

    def has_seat(self, visitor: str, key: str) -> bool:
        return Seat.objects.filter(game_id=key, visitor_id=visitor).exists()

    async def opened(self) -> None:
        await warm_up(KIND.name).wait(self.report_preparing)
        self._game = await self.hold(loaded_games, self.scope["url_route"]["kwargs"]["game_id"])
        self.on_close(self._game.leave)
        await asyncio.shield(self._game.enter(self.viewer, self._ping))

    async def _ping(self, receipt: Receipt) -> None:
        await self.viewer.ping(msgspec.json.encode(receipt).decode())

    async def pong(self, token: str) -> None:
        with contextlib.suppress(msgspec.DecodeError):
            receipt = msgspec.json.decode(token, type=Receipt)
            await self._game.take_receipt(receipt)

    async def handle(self, message: Steer | Seen | Command) -> None:
        match message:
            case Steer(epoch, number, tick, direction):
                await self._game.steer(self.viewer, epoch, number, tick, direction)
            case Seen(epoch, tick):
                self._game.confirm(self.viewer, epoch, tick)
            case Command(key, name, value):
                await self._game.command(self.viewer, key, name, value)
                await self.viewer.tell({"type": "done", "key": key})
