"""A game that is loaded in memory, with its viewers. Every game and show has one such session.

A message goes page -> consumer -> `GameSession.command` or `.handle` -> rules -> `commit`, which
first stores the change and then sends a frame to every page.
"""

import asyncio
import contextlib
import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from django.db import DatabaseError
from msgspec.structs import replace

from games.core import Json
from playground.common.errors import Refusal
from playground.live.commands import REMEMBERED_COMMANDS
from playground.live.state import GameState, Step
from playground.realtime.cache import SessionCache
from playground.realtime.database import RETRY_SECONDS
from playground.realtime.hub import Hub, Viewer

_log = logging.getLogger(__name__)

State = TypeVar("State", bound=GameState)
Result = TypeVar("Result")


class GameSession(ABC, Generic[State]):
    """Hold `lock` from reading `game` until `commit` returns, and while publishing.

    A method that raises InputError has changed nothing. A subclass says what its commands do, how
    it is stored, what its frames hold, and when and how it moves by itself.
    """

    cache: ClassVar[SessionCache[Any]]
    """The loaded sessions of this class."""
    decoder: ClassVar[msgspec.json.Decoder[Any]]
    """The messages that its pages may send."""
    slow_messages: ClassVar[tuple[type, ...]] = ()
    """Those that must not hold up the others, such as a request for a hint."""
    needs_kernels_of: ClassVar[str] = ""
    """The game whose kernels must be compiled before `load`."""

    def __init__(self, game: State) -> None:
        self.game = game
        self.hub = Hub()
        self.lock = asyncio.Lock()
        self._stored_pause = game.paused
        self._retry_at = 0.0
        self._tasks: list[asyncio.Task[None]] = []
        self._alarm = _Alarm()
        self._roles: dict[Viewer, Json] = {}
        self._roles_basis: object = None

    # Loading

    @classmethod
    @abstractmethod
    async def load(cls, game_id: str) -> Self:
        """Raises Refusal."""

    @classmethod
    async def open(cls, game_id: str) -> Self:
        session = await cls.load(game_id)
        session.start()
        return session

    def start(self) -> None:
        self._tasks.append(asyncio.create_task(self._run()))

    async def close(self) -> None:
        async with self.lock:
            for task in self._tasks:
                task.cancel()

    def agents_to_warm_up(self) -> list[str]:
        """The warm-ups for which a viewer waits before entering."""
        return []

    # Viewers

    async def enter(self, viewer: Viewer) -> None:
        async with self.lock:
            if self.game.sealed and not self.game.seats_of(viewer.visitor):
                raise Refusal("sealed")
            self.hub.admit(viewer)
            with contextlib.suppress(Refusal):  # The frame says that storage has failed.
                await self._welcome(viewer)

    async def leave(self, viewer: Viewer) -> None:
        async with self.lock:
            if viewer not in self.hub.viewers:
                return
            was_playing = self.is_playing(viewer)
            self.hub.viewers.remove(viewer)
            with contextlib.suppress(Refusal):
                if was_playing:
                    await self._player_left()
                elif self.game.seats_of(viewer.visitor):
                    await self.publish()
                if not self.hub.viewers:
                    await self.save_pending()
            self._wake()

    def is_active(self, viewer: Viewer) -> bool:
        """Of a player's tabs, only the newest acts."""
        return self.is_playing(viewer) or not self.game.seats_by_hand(viewer.visitor)

    def is_playing(self, viewer: Viewer) -> bool:
        is_seated = bool(self.game.seats_by_hand(viewer.visitor))
        return is_seated and self.hub.newest(viewer.visitor) is viewer

    def _require_playing(self, viewer: Viewer) -> None:
        if not self.is_playing(viewer):
            raise Refusal("superseded" if self.game.seats_by_hand(viewer.visitor) else "spectator")

    async def _welcome(self, viewer: Viewer) -> None:
        """Send the first frame. The others need one only to learn that a player has come."""
        await self.publish(only=None if self.game.seats_of(viewer.visitor) else viewer)

    async def _player_left(self) -> None:
        await self.publish()

    # Messages

    async def handle(self, viewer: Viewer, message: Any) -> None:
        """Any message of `decoder` that is no command, such as a move."""
        raise NotImplementedError

    async def pong(self, viewer: Viewer, token: str) -> None:
        """The browser has answered `viewer.ping(token)`."""

    async def command(self, viewer: Viewer, key: str, name: str, value: Any) -> None:
        """Its key is stored with its effect, so a page may repeat it even after a restart."""
        if viewer.visitor is None:
            raise Refusal("spectator", "To play, allow cookies for this site and reload.")
        async with self.lock:
            if viewer not in self.hub.viewers:
                raise Refusal("spectator")
            own_key = f"{viewer.visitor}:{key}"
            if own_key in self.game.command_keys:
                raise Refusal("repeated")
            if name != "claim" and not self.is_active(viewer):
                raise Refusal("superseded")
            new = await self._after_command(viewer, name, value)
            if name in ("claim", "join"):  # This tab counts as the visitor's newest.
                self.hub.viewers.remove(viewer)
                self.hub.viewers.append(viewer)
            keys = (*new.command_keys, own_key)[-REMEMBERED_COMMANDS:]
            await self.commit(replace(new, command_keys=keys))

    @abstractmethod
    async def _after_command(self, viewer: Viewer, name: str, value: Any) -> State:
        """The game as the command would leave it. Raises InputError."""

    # Storing

    async def commit(self, new: State, steps: Sequence[Step] = ()) -> None:
        """Store a change and the steps that led to it, then show it. Raises Refusal."""
        await self.save(new, steps)
        await self.publish()

    async def save(self, new: State, steps: Sequence[Step] = ()) -> None:
        """`commit` without the frame."""
        if new.paused == "storage":
            new = replace(new, paused=self._pause_after_recovery())
        self.game = await self._or_halt(self._write(new, steps))
        self._stored_pause = self.game.paused

    @abstractmethod
    async def _write(self, new: State, steps: Sequence[Step]) -> State:
        """Store the change in one transaction, and give the game as stored."""

    @abstractmethod
    async def save_pending(self) -> None:
        """Store the moves that have been played and not stored yet. Raises Refusal."""

    async def _or_halt(self, writing: Awaitable[Result]) -> Result:
        """A failed write pauses the game as it is stored, and raises Refusal."""
        try:
            return await writing
        except DatabaseError as error:
            _log.error("Could not save game %s: %s", self.game.id, error)
            await self.halt("storage")
            raise Refusal("storage") from None

    async def halt(self, reason: str) -> None:
        """Pause without writing, for faults that may not outlast this process."""
        self.game = replace(self.game, paused=reason)
        self._retry_at = time.monotonic() + RETRY_SECONDS
        await self.publish()

    def _pause_after_recovery(self) -> str:
        return "host" if self._stored_pause == "host" else ""

    def _retries_saving(self) -> bool:
        """Whether the game goes on by itself after a failed write."""
        return bool(self.hub.viewers)

    # Showing

    async def publish(self, only: Viewer | None = None) -> None:
        if self.hub.viewers:
            await self._tell_roles()
            await self.hub.publish(self._frame(), only)
        self._wake()

    @abstractmethod
    def _frame(self) -> Json:
        """docs/live-games.md lists the fields."""

    async def _tell_roles(self) -> None:
        game, viewers = self.game, tuple(self.hub.viewers)
        if self._roles_basis == (basis := (game.host, game.players, viewers)):
            return
        told, self._roles, self._roles_basis = self._roles, {}, basis
        for viewer in viewers:
            self._roles[viewer] = role = {
                "type": "you",
                "seats": game.seats_by_hand(viewer.visitor),
                "active": self.is_active(viewer),
                "host": viewer.visitor == game.host,
            }
            if role != told.get(viewer):
                await viewer.tell(role)

    # Moving by itself

    @abstractmethod
    def _next_move_at(self) -> float | None:
        """When `_advance` is due, by `time.monotonic`. None means not until something changes."""

    @abstractmethod
    async def _advance(self) -> None:
        """Let an agent or the clock move the game. It is called without the lock."""

    async def _run(self) -> None:
        while True:
            due_at = self._due_at()
            if not await self._alarm.wait_until(due_at) or self._due_at() != due_at:
                continue
            try:
                await (self._retry_saving() if self.game.paused == "storage" else self._advance())
            except Refusal:
                pass  # The game has paused, and its frame says why.
            except Exception:
                async with self.lock:
                    await self._halt_for_agent()

    def _due_at(self) -> float | None:
        if self.game.paused == "storage":
            return self._retry_at if self._retries_saving() else None
        return self._next_move_at()

    def _wake(self) -> None:
        self._alarm.change_to(self._due_at())

    async def _retry_saving(self) -> None:
        async with self.lock:
            if self.game.paused == "storage":
                await self.commit(self.game)

    async def _halt_for_agent(self) -> None:
        """Call it while handling the agent's exception."""
        _log.exception("An agent failed in game %s", self.game.id)
        await self.halt("agent")


class _Alarm:
    """A sleep that ends early if its time changes. It costs less than an Event with a timeout."""

    _waiting: ClassVar[dict[object, list[asyncio.Future[bool]]]] = {}
    """By event loop and millisecond. Games that tick together share one timer."""

    def __init__(self) -> None:
        self._due_at: float | None = None
        self._ringing: asyncio.Future[bool] | None = None

    def wait_until(self, due_at: float | None) -> Awaitable[bool]:
        """Says whether that time has come."""
        loop = asyncio.get_running_loop()
        self._due_at, self._ringing = due_at, loop.create_future()
        if due_at is not None:
            if (moment := (loop, round(due_at * 1000))) not in self._waiting:
                self._waiting[moment] = []
                loop.call_later(due_at - time.monotonic(), self._ring_all, moment)
            self._waiting[moment].append(self._ringing)
        return self._ringing

    def change_to(self, due_at: float | None) -> None:
        if due_at != self._due_at and self._ringing and not self._ringing.done():
            self._ringing.set_result(False)

    @classmethod
    def _ring_all(cls, moment: object) -> None:
        for ringing in cls._waiting.pop(moment):
            if not ringing.done():
                ringing.set_result(True)
