"""The use cases of a show: come, steer, go."""

import asyncio
import functools
from collections import deque
from typing import Any

from django.db import DatabaseError

from games.core import Json
from playground.common.errors import Refusal
from playground.live.commands import REMEMBERED_COMMANDS, Pace, command_value, unknown_command
from playground.play.twenty48.shows import store
from playground.play.twenty48.shows.runner import ShowRunner
from playground.realtime.database import in_database_thread
from playground.realtime.hub import Viewer
from playground.realtime.thinking import Priority, pool
from playground.visitors.shares import Share

_MAX_REQUESTS = 100


class LiveShow:
    """One per loaded show. Its methods raise InputError, and then nothing has changed."""

    def __init__(self, runner: ShowRunner) -> None:
        self._runner = runner
        self._task = asyncio.create_task(runner.run())
        self._keys: deque[str] = deque(maxlen=REMEMBERED_COMMANDS)
        self._steering = asyncio.Lock()

    @classmethod
    async def load(cls, show_id: str) -> "LiveShow":
        show = await in_database_thread(store.read_show, show_id)
        race = await pool.run(
            Priority.WATCHED, functools.partial(store.restore, show), Share("", show.host_id)
        )
        return cls(ShowRunner(show, race))

    async def close(self) -> None:
        self._task.cancel()

    async def enter(self, viewer: Viewer) -> None:
        runner = self._runner
        host = viewer.visitor == runner.show.host_id
        await viewer.tell({"type": "you", "seats": [], "active": True, "host": host})
        runner.hub.admit(viewer)
        await runner.hub.publish(runner.whole_frame(), only=viewer)
        runner.wake()

    async def leave(self, viewer: Viewer) -> None:
        if viewer in self._runner.hub.viewers:
            self._runner.hub.viewers.remove(viewer)
            self._runner.wake()

    async def command(self, viewer: Viewer, key: str, name: str, value: Any) -> None:
        runner = self._runner
        if viewer.visitor != runner.show.host_id:
            raise Refusal("spectator", "Only whoever started these bots can steer them.")
        async with self._steering:
            if key in self._keys:
                raise Refusal("repeated")
            if len(runner.requests) >= _MAX_REQUESTS:
                raise Refusal("rate")
            changes = _changed_controls(name, value)
            try:
                await in_database_thread(store.save_controls, runner.show.id, changes)
            except DatabaseError:
                raise Refusal("storage") from None
            for field, setting in changes.items():
                setattr(runner.show, field, setting)
            if name in ("step", "skip"):
                runner.requests.append(name)
            self._keys.append(key)
            runner.fault = ""
            runner.wake()


def _changed_controls(name: str, value: Any) -> Json:
    match name:
        case "pause" | "step" | "resume":
            return {"paused": name != "resume"}
        case "pace":
            return {"pace": command_value(name, value, Pace)}
        case "restarts":
            return {"restarts": command_value(name, value, bool)}
        case "skip":
            return {}
    raise unknown_command(name)
