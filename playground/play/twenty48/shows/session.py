"""The session of a show. It plays at its pace while somebody watches."""

import functools
import math
import time
from collections.abc import Sequence
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from games.core import Json
from playground.common.errors import Refusal
from playground.live.commands import Pace, command_value, unknown_command
from playground.live.session import GameSession
from playground.live.state import Player, Step
from playground.play.twenty48.descriptor import DESCRIPTOR
from playground.play.twenty48.shows import store
from playground.play.twenty48.shows.race import Race
from playground.play.twenty48.shows.store import ShowState
from playground.realtime.cache import SessionCache
from playground.realtime.database import commit_soon, in_database_thread
from playground.realtime.hub import FRAME_SECONDS, Viewer
from playground.realtime.sockets import Ack, Command
from playground.realtime.thinking import Priority, pool
from playground.visitors.shares import Share

MAX_LOADED_SHOWS = 200

_MAX_REQUESTS = 100
_SAVE_SECONDS = 1.0
_CHART_SECONDS = 0.4
_BETWEEN_ROUNDS_SECONDS = 2.5
_LATE_SECONDS = 0.1


class ShowSession(GameSession[ShowState]):
    decoder = msgspec.json.Decoder(Command | Ack)
    needs_kernels_of = DESCRIPTOR.name

    def __init__(self, game: ShowState, race: Race) -> None:
        super().__init__(game)
        self._race = race
        self._names = [DESCRIPTOR.name_in_frames(Player(agent=each.bot), 0) for each in race.lanes]
        self._boards, self._charts = self._describe_boards(), self._describe_charts()
        self._moved_at = self._frame_at = self._saved_at = self._charted_at = time.monotonic()
        self._is_unsaved = self._hurried = False

    @classmethod
    async def load(cls, game_id: str) -> Self:
        show = await in_database_thread(store.read_show, game_id)
        restore = functools.partial(store.restore, show)
        race = await pool.run(Priority.WATCHED, restore, Share("", show.host_id))
        return cls(store.state_of(show), race)

    async def _welcome(self, viewer: Viewer) -> None:
        self._charted_at = -math.inf
        await super()._welcome(viewer)

    async def _after_command(self, viewer: Viewer, name: str, value: Any) -> ShowState:
        game = self.game
        if viewer.visitor != game.host:
            raise Refusal("spectator", "Only whoever started these bots can steer them.")
        if len(game.requests) >= _MAX_REQUESTS:
            raise Refusal("rate")
        self._frame_at = time.monotonic()
        match name:
            case "pause" | "resume":
                return replace(game, paused="host" if name == "pause" else "")
            case "step":
                return replace(game, paused="host", requests=(*game.requests, name))
            case "skip":
                paused = "" if game.paused == "agent" else game.paused
                return replace(game, paused=paused, requests=(*game.requests, name))
            case "pace":
                return replace(game, pace=command_value(name, value, Pace))
            case "restarts":
                return replace(game, restarts=command_value(name, value, bool))
        raise unknown_command(name)

    # Playing

    def _next_move_at(self) -> float | None:
        """Moves that come faster than frames are played together."""
        game, is_over = self.game, self._race.is_over
        if game.paused == "agent" or not self.hub.viewers:
            return None
        next_frame_at = self._frame_at + FRAME_SECONDS
        if game.requests:
            return next_frame_at
        if game.paused or (is_over and not game.restarts):
            return None
        interval = _BETWEEN_ROUNDS_SECONDS if is_over and game.pace else game.pace
        return max(self._moved_at + interval, next_frame_at)

    async def _advance(self) -> None:
        async with self.lock:
            if self._next_move_at() is None:
                return
            game, self._frame_at = self.game, time.monotonic()
            request = game.requests[0] if game.requests else None
            self.game = replace(game, requests=game.requests[1:])
            play = functools.partial(self._play, request, queued_at=self._frame_at)
            self._is_unsaved = True
            await pool.run(Priority.WATCHED, play, Share("", game.host))
            if self._race.has_unsaved_result or self._is_due(self._saved_at + _SAVE_SECONDS):
                await self.save(self.game)
            await self.publish()

    def _is_due(self, deadline: float) -> bool:
        """Whether the next move comes too late for what must be done by then."""
        move_at = self._next_move_at()
        return move_at is None or max(move_at, time.monotonic()) >= deadline

    def _play(self, request: str | None, queued_at: float) -> None:
        """Make the moves that are due, for at most one frame's time."""
        race, pace, now = self._race, self.game.pace, time.monotonic()
        self._hurried = bool(pace) and not request and now - queued_at > max(pace, _LATE_SECONDS)
        if request == "skip" or race.is_over:
            race.next_round()
            if pace or request:
                self._moved_at = now
                return
        if request or pace >= FRAME_SECONDS:
            due: float = 1
        else:
            due = min(now - self._moved_at, _LATE_SECONDS) // pace if pace else math.inf
        played = self._tick_until(max(due, 1), deadline=now + FRAME_SECONDS)
        # Counting from when the moves were due keeps the pace exact; a backlog is forgotten.
        on_schedule = self._moved_at + played * pace
        self._moved_at = on_schedule if 0 <= now - on_schedule < _LATE_SECONDS else now

    def _tick_until(self, moves: float, deadline: float) -> int:
        race, played = self._race, 0
        while played < moves and time.monotonic() < deadline:
            if race.is_over:
                if self.game.pace or not self.game.restarts or played == 0:
                    break
                race.next_round()
            race.tick(hurried=self._hurried)
            played += 1
        return played

    # Storing

    async def _write(self, new: ShowState, steps: Sequence[Step]) -> ShowState:
        await commit_soon(store.write, new, self._race if self._is_unsaved else None)
        self._race.mark_saved()
        self._is_unsaved, self._saved_at = False, time.monotonic()
        return new

    async def save_pending(self) -> None:
        if self._is_unsaved:
            await self.save(self.game)

    # Frames

    def _frame(self) -> Json:
        game = self.game
        has_charts = game.paused == "storage" or self._is_due(self._charted_at + _CHART_SECONDS)
        if game.paused not in ("storage", "agent"):  # Then the race is ahead of what is stored.
            self._boards = self._describe_boards()
            if has_charts:
                self._charts, self._charted_at = self._describe_charts(), time.monotonic()
        return {
            "status": "playing",
            "paused": game.paused or None,
            "pace": game.pace,
            "restarts": game.restarts,
            "hurried": self._hurried,
            **self._boards,
            **({"charts": self._charts} if has_charts else {}),
        }

    def _describe_boards(self) -> Json:
        race = self._race
        players = [
            {"agent": lane.bot, "name": name, "view": race.view(lane), "decision": lane.decision}
            for lane, name in zip(race.lanes, self._names, strict=True)
        ]
        return {"seq": race.ticks, "round": race.round, "seed": race.seed.hex, "players": players}

    def _describe_charts(self) -> list[Json]:
        """Larger than the boards and slower to change, so most frames leave them out."""
        return [
            {
                "stride": lane.curve.stride,
                "scores": list(lane.curve.scores),
                "end": (lane.state.moves, lane.state.score),
                "tally": lane.tally.view(),
            }
            for lane in self._race.lanes
        ]


ShowSession.cache = SessionCache(ShowSession.open, most=MAX_LOADED_SHOWS)
