"""Everything about one loaded game, and the frames that tell of it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Literal, NamedTuple

import msgspec
from django.db import DatabaseError

from games.core import Json, Seed, get_tick_game
from games.core.ticks import replay_ticks
from playground.live.frames import name_in_frames
from playground.live.models import Status
from playground.play.pacman import store
from playground.play.pacman.kind import KIND
from playground.play.pacman.pilot import TICK_SECONDS, Pilot
from playground.play.pacman.timeline import NO_WISH, Timeline
from playground.realtime.database import commit_soon
from playground.realtime.hub import Hub, Viewer

_log = logging.getLogger(__name__)

Phase = Literal["ready", "playing", "dying", "cleared"]

_PHASE_TICKS = {"ready": 35, "playing": 0, "dying": 45, "cleared": 45}
_WHOLE_FRAME_TICKS = 24
_TREE_TICKS = 3
_CONFIRM_TICKS = 3  # As in static/play/pacman/controls.js.


class Receipt(NamedTuple):
    """Goes out as a ping ahead of a tick's frame, and comes back once that frame has arrived."""

    epoch: int
    tick: int
    is_dying: bool


Ping = Callable[[Receipt], Awaitable[None]]


class Table:
    """Hold `lock` to change anything. Making one replays the game, which blocks."""

    def __init__(self, stored: store.Stored) -> None:
        self.game, self.player = stored.game, stored.player
        self._seed = Seed.from_text(self.game.seed)
        rules = get_tick_game(self.game.kind, self.game.rules_version)
        state, _ticks = replay_ticks(rules, self.game.settings, stored.log, self._seed)
        self.timeline = Timeline(rules, self._seed, state)
        self.pilot = Pilot(self.player.agent, stored.tuning) if self.player.agent else None
        self.hub, self.lock = Hub(), asyncio.Lock()
        self.pings: dict[Viewer, Ping] = {}  # for each of the player's own tabs
        self.changed = asyncio.Event()
        self.paused = "host" if self.is_by_hand else self.game.paused
        self.epoch = self._published_epoch = self.steered = self.moves = self.late_moves = 0
        self.phase: Phase = "playing"
        self.enter("playing" if self.is_finished else "ready")

    @property
    def is_finished(self) -> bool:
        return self.game.status == Status.FINISHED

    @property
    def is_by_hand(self) -> bool:
        return not (self.pilot or self.player.program)

    @property
    def is_running(self) -> bool:
        """Whether the clock moves the game. A program's answers move theirs."""
        stopped = self.paused or self.is_finished or self.player.program
        return bool(self.hub.viewers) and not stopped

    def enter(self, phase: Phase) -> None:
        """A new epoch tells pages to forget the ticks that they hold."""
        if self.phase in ("dying", "cleared"):
            self.timeline.wish = NO_WISH  # A key pressed in panic is not for the next life.
        self.phase, self.resting = phase, _PHASE_TICKS[phase]
        self.epoch += 1
        self.seen = self.timeline.now  # what the page says that it has
        self.delivered = self.seen  # what its browser is known to have

    def halt(self, reason: str) -> None:
        self.paused = reason
        self.enter("playing")

    async def save(self) -> bool:
        """After a failure, the game stands paused at what is stored."""
        timeline = self.timeline
        try:
            if timeline.unsaved:
                await commit_soon(store.append, self.game.id, timeline.unsaved, timeline.settled)
        except DatabaseError as error:
            _log.error("Could not save game %s: %s", self.game.id, error)
            timeline.drop_unsaved()
            self.halt("storage")
            return False
        timeline.mark_saved()
        if timeline.settled.is_over:
            self.game.status = Status.FINISHED
        return True

    async def publish(self, only: Viewer | None = None) -> None:
        await self._ask_for_receipts()
        await self.hub.publish(self._frame(), only)
        self.changed.set()
        if not only:
            self._published_epoch = self.epoch
            self.timeline.mark_shown()

    async def publish_tick(self) -> None:
        """Thirty phones share one Wi-Fi, so most ticks' frames leave out what has not changed."""
        now = self.timeline.now
        if self.epoch != self._published_epoch or now % _WHOLE_FRAME_TICKS == 0:
            await self.publish()
            return
        frame = {"partial": True, **self._progress()}
        if self.pilot and (now % _TREE_TICKS == 0 or self.game.pace > TICK_SECONDS):
            frame["search"] = self.pilot.report
        await self._ask_for_receipts()
        await self.hub.publish(frame)
        self.timeline.mark_shown()

    async def correct(self, player: Viewer) -> None:
        """Show what a turn has changed, without waiting for the next tick."""
        if self.is_running and not self.resting and self.epoch == self._published_epoch:
            await self._ask_for_receipts()
            await self.hub.publish({"partial": True, **self._progress()}, player)

    async def _ask_for_receipts(self) -> None:
        """A death shows in the frames that hold it back. And a page may lie about what it has."""
        now, is_dying = self.timeline.now, self.timeline.is_dying
        if is_dying or (now - self.delivered > _CONFIRM_TICKS and now % 2 == 0):
            for ping in tuple(self.pings.values()):
                await ping(Receipt(self.epoch, now, is_dying))

    def _progress(self) -> Json:
        timeline = self.timeline
        views = [timeline.rules.view(state) for state in timeline.to_show()]
        return {"seq": timeline.now, "steered": self.steered, "views": views}

    def _frame(self) -> Json:
        finished = self.is_finished
        name = name_in_frames(self.player, KIND, 0) if self.pilot else self.player.name
        return {
            "status": "finished" if finished else "playing",
            "phase": self.phase,
            "paused": None if finished else "class" if self.game.held else self.paused or None,
            "epoch": self.epoch,
            "pace": self.game.pace,
            "players": [{"name": name, "agent": self.player.agent or None}],
            "seed_hash": self._seed.commitment,
            "seed": self._seed.hex if finished and not self.game.sealed else None,
            "sealed": self.game.sealed,
            "practice": self.game.practice,
            **self._progress(),
            **self._thinking(),
        }

    def _thinking(self) -> Json:
        pilot = self.pilot
        if not (pilot and pilot.searches):
            return {}
        current = pilot.action_in(self.timeline.state) is not None and not self.is_finished
        return {
            "search": pilot.report if current else None,
            "lesson": pilot.explanation if current and self.paused else None,
            "tuning": msgspec.structs.asdict(pilot.parameters)
            | {"milliseconds": pilot.milliseconds},
            "moves": self.moves,
            "late_moves": self.late_moves,
        }
