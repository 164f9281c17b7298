"""The socket between one page and one session, of any game or show."""

import asyncio
from typing import Any

from games.core import InputError
from playground.live.access import is_stranger
from playground.live.models import Seat
from playground.live.session import GameSession
from playground.realtime.database import in_database_thread
from playground.realtime.sockets import Command, Message, Socket
from playground.realtime.warmup import warm_up


class GameConsumer(Socket):
    def __init__(self, session_class: type[GameSession[Any]], **more: Any) -> None:
        super().__init__(**more)
        self._session_class = session_class
        self.decoder = session_class.decoder

    def has_seat(self, visitor: str, key: str) -> bool:
        return Seat.objects.filter(game_id=key, visitor_id=visitor).exists()

    async def opened(self) -> None:
        if kernels := self._session_class.needs_kernels_of:
            await warm_up(kernels).wait(self.report_preparing)
        [key] = self.scope["url_route"]["kwargs"].values()
        self._session: GameSession[Any] = await self.hold(self._session_class.cache, key)
        self.on_close(self._session.leave)
        game, visitor = self._session.game, self.viewer.visitor
        if game.room_id and not game.seats_of(visitor):
            self.viewer.is_stranger = await in_database_thread(is_stranger, visitor, game.room_id)
        for agents in self._session.agents_to_warm_up():
            await warm_up(agents).wait(self.report_preparing)
        await asyncio.shield(self._session.enter(self.viewer))

    async def handle(self, message: Message) -> None:
        session, viewer = self._session, self.viewer
        if isinstance(message, Command):
            await session.command(viewer, message.key, message.name, message.value)
            await viewer.tell({"type": "done", "key": message.key})
        elif isinstance(message, session.slow_messages):
            self.in_background(session.handle(viewer, message), message)
        else:
            try:
                await session.handle(viewer, message)
            except InputError as error:
                await self.refuse(error, message)
                if error.code in ("stale", "repeated"):  # The page has missed a frame.
                    async with session.lock:
                        await session.publish(only=viewer)

    async def pong(self, token: str) -> None:
        await self._session.pong(self.viewer, token)
