"""The bot socket; docs/bot-protocol.md specifies it."""

import asyncio
import contextlib
from typing import Any
from urllib.parse import parse_qsl

import msgspec

from playground.bots import limits
from playground.bots.challenge_schedule import challenged
from playground.bots.connection import Answer, BotConnection, check_version
from playground.bots.descriptor import get_bot_game
from playground.bots.models import Bot, Challenge, PracticeRun, valid_challenges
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
"""The connection that plays for each seat, and for each bot that practises or takes challenges."""


class BotConsumer(Socket):
    decoder = msgspec.json.Decoder(Answer | Ack)
    _session: asyncio.Task[None] | None = None

    async def opened(self) -> None:
        token = self.scope["url_route"]["kwargs"]["token"]
        query = dict(parse_qsl(self.scope["query_string"].decode("latin-1")))
        self._connection = BotConnection(
            self.viewer.tell, wants_views="views" in query, wants_states="states" in query
        )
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


def _token_owner(token: str) -> Student | PracticeRun | Challenge:
    seats = Student.objects.filter(status__in=[SeatStatus.SEATED, SeatStatus.WAITING])
    runs = playable_runs(token).select_related("bot")
    offers = valid_challenges().filter(token=token).select_related("bot__student")
    if found := seats.filter(bot_token=token).first() or runs.first() or offers.first():
        return found
    raise Refusal("no_seat", "This bot has no seat here, or no longer has one.")


def _schedule_for(
    owner: Student | PracticeRun | Challenge, query: dict[str, str]
) -> tuple[tuple[str, int], contextlib.AbstractAsyncContextManager[BotSchedule]]:
    source = query.get("source", "")[:9]
    version = int(source) if source.isdecimal() else None
    if isinstance(owner, PracticeRun):
        key = _admitted("bot", owner.bot_id, owner.bot)
        return key, contextlib.nullcontext(PracticeSchedule(owner))
    if isinstance(owner, Challenge):
        return _admitted("challenge", owner.id, owner.bot), challenged(owner, version)
    return ("seat", owner.id), entered(owner, get_bot_game(query.get("game", "")), version)


def _admitted(kind: str, number: int, bot: Bot | None) -> tuple[str, int]:
    # Counted apart, so that strangers cannot take a class's places.
    key = (f"class {kind}" if bot and bot.student_id else kind, number)
    if key not in _newest and sum(each == key[0] for each, _id in _newest) >= limits.MAX_PRACTISING:
        raise Refusal("busy")
    return key
