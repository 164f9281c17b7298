"""The bot socket; docs/bot-protocol.md specifies it."""

import asyncio
import contextlib
from typing import Any
from urllib.parse import parse_qsl

import msgspec

from playground.bots import limits
from playground.bots.connection import Answer, BotConnection, check_version
from playground.bots.descriptor import get_bot_game
from playground.bots.models import PracticeRun
from playground.bots.practice import PracticeSchedule, playable_runs
from playground.bots.room_bots import entered
from playground.bots.schedule import BotSchedule, play_schedule
from playground.classroom.models import SeatStatus, Student
from playground.common.errors import Refusal
from playground.common.rates import RateLimit
from playground.realtime.database import in_database_thread
from playground.realtime.sockets import MAX_MESSAGE_BYTES, Ack, Socket

_connections = RateLimit(per_second=1, burst=20)
_newest: dict[tuple[str, int], "BotConsumer"] = {}
"""The connection that plays for each seat, and for each bot that practises."""


class BotConsumer(Socket):
    decoder = msgspec.json.Decoder(Answer | Ack)
    _session: asyncio.Task[None] | None = None

    async def opened(self) -> None:
        token = self.scope["url_route"]["kwargs"]["token"]
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        self._connection = BotConnection(self.viewer.tell, wants_views="views" in query)
        check_version(query.get("version"))
        if not _connections.allow(token):
            raise Refusal("rate")
        key, schedule = _schedule_for(await in_database_thread(_token_owner, token), query)
        older, _newest[key] = _newest.get(key), self
        self._session = asyncio.create_task(self._play(older, schedule))
        self._cleanup.push_async_callback(self._leave, key)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """An awaited answer comes at the server's pace. All else is limited as on any socket."""
        if not self.is_closed and text_data and len(text_data) <= MAX_MESSAGE_BYTES:
            with contextlib.suppress(msgspec.DecodeError, RecursionError):
                message = self.decoder.decode(text_data)
                if isinstance(message, Answer) and self._connection.accept(message):
                    return
        await super().receive(text_data, bytes_data)

    async def handle(self, message: Any) -> None:
        """An answer that comes after its turn has passed is dropped."""

    async def _play(
        self,
        older: "BotConsumer | None",
        schedule: contextlib.AbstractAsyncContextManager[BotSchedule],
    ) -> None:
        async def play() -> None:
            async with schedule as games:
                await play_schedule(games, self._connection)

        if older:
            await _uninterrupted(asyncio.create_task(older.give_way()))
        await self._answering_errors(play())
        await self.close()

    async def give_way(self) -> None:
        if self._session and not self._session.done():
            await self._stop()
            await self.refuse(Refusal("superseded", "A newer bot has taken this one’s place."))
            await self.close()

    async def _stop(self) -> None:
        assert self._session
        if not self._session.cancelling():
            self._session.cancel()
        await asyncio.wait([self._session])

    async def _leave(self, key: tuple[str, int]) -> None:
        try:
            await self._stop()
        finally:
            if _newest.get(key) is self:
                del _newest[key]


async def _uninterrupted(task: asyncio.Task[None]) -> None:
    """A third connection must wait for the first too, so that one seat never has two bots."""
    try:
        await asyncio.shield(task)
    finally:
        await asyncio.wait([task])


def _token_owner(token: str) -> Student | PracticeRun:
    seats = Student.objects.filter(status__in=[SeatStatus.SEATED, SeatStatus.WAITING])
    runs = playable_runs(token).select_related("bot")
    if found := seats.filter(bot_token=token).first() or runs.first():
        return found
    raise Refusal("no_seat", "This bot has no seat here, or no longer has one.")


def _schedule_for(
    owner: Student | PracticeRun, query: dict[str, str]
) -> tuple[tuple[str, int], contextlib.AbstractAsyncContextManager[BotSchedule]]:
    if isinstance(owner, PracticeRun):
        # Counted apart, so that strangers cannot take a class's places.
        key = ("class bot" if owner.bot.student_id else "bot", owner.bot_id)
        alike = sum(kind == key[0] for kind, _id in _newest)
        if key not in _newest and alike >= limits.MAX_PRACTISING:
            raise Refusal("busy")
        return key, contextlib.nullcontext(PracticeSchedule(owner))
    game, source = get_bot_game(query.get("game", "")), query.get("source", "")[:9]
    version = int(source) if source.isdecimal() else None
    return ("seat", owner.id), entered(owner, game, version)
