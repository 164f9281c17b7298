"""Translates the messages of a room's pages into calls on its session."""

import asyncio
import contextlib
from datetime import timedelta

import msgspec
from django.utils import timezone

from playground.classroom.rooms import note_host_active
from playground.classroom.service import loaded_rooms
from playground.common.errors import Refusal
from playground.common.rates import RateLimit
from playground.realtime.sockets import Ack, Command, Socket

_NOTE_HOST_EVERY = timedelta(minutes=1)
# By seat, since a whole class shares one address.
_student_commands = RateLimit(per_second=2, burst=20)


class _RoomSocket(Socket):
    decoder = msgspec.json.Decoder(Command | Ack)
    as_host: bool

    async def opened(self) -> None:
        self._session = await self.hold(loaded_rooms, self.scope["url_route"]["kwargs"]["room_id"])
        self.on_close(self._session.viewers.leave)
        await asyncio.shield(self._session.enter(self.viewer, as_host=self.as_host))

    async def handle(self, message: Command) -> None:
        if message.name != "ping":
            await self._run(message)
        await self.viewer.tell({"type": "done", "key": message.key})

    async def _run(self, command: Command) -> None:
        raise NotImplementedError


class StudentConsumer(_RoomSocket):
    as_host = False

    async def _run(self, command: Command) -> None:
        if not _student_commands.allow(self.viewer.visitor or ""):
            raise Refusal("rate")
        await self._session.student_command(self.viewer, command.name, command.value)


class HostConsumer(_RoomSocket):
    as_host = True

    async def opened(self) -> None:
        await super().opened()
        await asyncio.shield(self._note_lesson())

    async def _run(self, command: Command) -> None:
        await self._session.host_command(self.viewer, command.key, command.name, command.value)
        await self._note_lesson()

    async def _note_lesson(self) -> None:
        noted = self._session.store.state.model.host_active
        if noted is None or timezone.now() - noted >= _NOTE_HOST_EVERY:
            with contextlib.suppress(Refusal):  # The console must work on a full disk too.
                await self._session.change(note_host_active)
