"""Translates the socket messages of a game of Pac-Man into calls on the live game."""

import asyncio
from typing import Literal

import msgspec

from playground.live.sockets import Ack, Command, Count, Message, Socket
from playground.live.warmup import warm_up
from playground.pacman.kind import KIND
from playground.pacman.service import MAX_LOADED_GAMES as MAX_LOADED_GAMES
from playground.pacman.service import loaded_games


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

    async def opened(self) -> None:
        await warm_up(KIND.name).wait(self.report_preparing)
        self._game = await self.hold(loaded_games, self.scope["url_route"]["kwargs"]["game_id"])
        self.on_close(self._game.leave)
        await asyncio.shield(self._game.enter(self.viewer))

    async def handle(self, message: Steer | Seen | Command) -> None:
        match message:
            case Steer(epoch, number, tick, direction):
                await self._game.steer(self.viewer, epoch, number, tick, direction)
            case Seen(epoch, tick):
                self._game.confirm(self.viewer, epoch, tick)
            case Command(key, name, value):
                await self._game.command(self.viewer, key, name, value)
                await self.viewer.tell({"type": "done", "key": key})
