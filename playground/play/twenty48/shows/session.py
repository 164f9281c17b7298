"""The session of a show. It plays at its pace while somebody watches."""

import asyncio
import contextlib
import functools
import math
import time
from collections.abc import Sequence
from typing import Any, Literal, Self

import msgspec
from msgspec.structs import replace

from games.core import Json
from games.twenty48 import DIRECTIONS
from playground.common.errors import Refusal
from playground.live.commands import Pace, command_value, unknown_command
from playground.live.session import GameSession
from playground.live.state import Player, Step
from playground.play.twenty48.descriptor import DESCRIPTOR
from playground.play.twenty48.shows import endgame, store, thinking
from playground.play.twenty48.shows.endgame import Endgame
from playground.play.twenty48.shows.lane import Lane
from playground.play.twenty48.shows.race import Race
from playground.play.twenty48.shows.store import ShowState
from playground.realtime.cache import SessionCache
from playground.realtime.database import commit_soon, in_database_thread
from playground.realtime.hub import FRAME_SECONDS, Viewer
from playground.realtime.sockets import Ack, Command
from playground.realtime.thinking import Priority, pool
from playground.visitors.shares import Share

MAX_LOADED_SHOWS = 200
LONG_THINKING_THREADS = pool.threads // 2
"""Shows that think long take turns at half the threads, so that people's games find one soon."""

_MAX_REQUESTS = 100
_SAVE_SECONDS = 1.0
_CHART_SECONDS = 0.4
_BETWEEN_ROUNDS_SECONDS = 2.5
_LATE_SECONDS = 0.1
_ENDGAME_PACE = 0.1

_long_thoughts = asyncio.Semaphore(LONG_THINKING_THREADS)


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
        self._batch = 1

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
        if name != "slide":  # A person's move need not wait for the next frame's time.
            self._frame_at = time.monotonic()
        match name:
            case "pace":
                return replace(game, pace=command_value(name, value, Pace))
            case "restarts":
                return replace(game, restarts=command_value(name, value, bool))
            case "thinking":
                setting = command_value(name, value, Literal[*thinking.BUDGETS])
                return _asking(replace(game, thinking=setting), "think")
            case "slide":
                direction = command_value(name, value, Literal[*DIRECTIONS])
                if not game.by_hand:
                    raise Refusal("illegal", "The bot is playing. Take over first.")
                return _asking(game, direction)
        return self._after_change_of_course(replace(game, by_hand=False, endgame=None), name, value)

    def _after_change_of_course(self, game: ShowState, name: str, value: Any) -> ShowState:
        """These commands end a take-over, and skipping ahead."""
        match name:
            case "pause" | "resume":
                return replace(game, paused="host" if name == "pause" else "")
            case "step":
                return _asking(replace(game, paused="host"), name)
            case "skip":
                goes_on = game.paused == "agent" or self.game.by_hand
                return _asking(replace(game, paused="" if goes_on else game.paused), name)
            case "take_over":
                if len(self._race.lanes) > 1:
                    raise Refusal("illegal", "Nobody can take over in a race.")
                return replace(game, paused="host", by_hand=True)
            case "endgame":
                tile = command_value(name, value, endgame.Tile)
                if tile not in (endgame.endgames_ahead(self._race) or ()):
                    raise Refusal("illegal", "This game cannot skip to that endgame.")
                return replace(game, paused="", endgame=endgame.aim_at(tile, self._race))
        raise unknown_command(name)

    # Playing

    def _next_move_at(self) -> float | None:
        """Moves that come faster than frames are played together."""
        game, is_over = self.game, self._race.is_over
        if game.paused == "agent" or not self.hub.viewers:
            return None
        next_frame_at = self._frame_at + FRAME_SECONDS
        if game.requests or game.endgame:
            return next_frame_at
        if game.paused or (is_over and not game.restarts):
            return None
        interval = _BETWEEN_ROUNDS_SECONDS if is_over and game.pace else game.pace
        return max(self._moved_at + interval, next_frame_at)

    async def _advance(self) -> None:
        is_long = self._setting() in thinking.LONG
        # The turn comes before the lock, so that commands are answered while the show waits.
        async with _long_thoughts if is_long else contextlib.nullcontext(), self.lock:
            if self._next_move_at() is None or (self._setting() in thinking.LONG and not is_long):
                return
            game, self._frame_at = self.game, time.monotonic()
            if self._race.setting != self._setting():
                self._race.setting, self._batch = self._setting(), 1
            request = game.requests[0] if game.requests else None
            self.game = replace(game, requests=game.requests[1:])
            play = functools.partial(self._play, request, queued_at=self._frame_at)
            self._is_unsaved = True
            await pool.run(Priority.WATCHED, play, Share("", game.host))
            has_arrived = self._stop_skipping()
            is_news = has_arrived or self._race.has_unsaved_result
            if is_news or self._is_due(self._saved_at + _SAVE_SECONDS):
                await self.save(self.game)
            await self.publish()

    def _setting(self) -> str:
        return thinking.QUICK if self.game.endgame else self.game.thinking

    def _stop_skipping(self) -> bool:
        """Once at the endgame, go on at a pace that the eye can follow."""
        game, race, aim = self.game, self._race, self.game.endgame
        if not aim or not (aim.is_reached(race) or aim.is_given_up(race)):
            return False
        self.game = _asking(
            replace(game, endgame=None, pace=max(game.pace, _ENDGAME_PACE)), "think"
        )
        return True

    def _is_due(self, deadline: float) -> bool:
        """Whether the next move comes too late for what must be done by then."""
        move_at = self._next_move_at()
        return move_at is None or max(move_at, time.monotonic()) >= deadline

    def _play(self, request: str | None, queued_at: float) -> None:
        """Do what was asked, or else make the moves that are due, for about one frame's time."""
        race, now = self._race, time.monotonic()
        self._hurried = False
        if request == "think":
            race.think()
        elif request:
            self._carry_out(request)
            self._moved_at = now
        elif self.game.endgame:
            self._skip_ahead(self.game.endgame, deadline=now + FRAME_SECONDS)
            self._moved_at = now
        else:
            self._keep_pace(now, waited=now - queued_at)
        race.foresee()

    def _carry_out(self, request: str) -> None:
        race = self._race
        if request in DIRECTIONS:
            race.play_by_hand(request)
        elif request == "skip" or race.is_over:
            race.next_round()
        else:
            race.tick()

    def _keep_pace(self, now: float, waited: float) -> None:
        race, pace = self._race, self.game.pace
        self._hurried = bool(pace) and waited > max(pace, _LATE_SECONDS)
        if race.is_over:
            race.next_round()
            if pace:
                self._moved_at = now
                return
        if pace >= FRAME_SECONDS:
            due: float = 1
        else:
            due = max(1, min(now - self._moved_at, _LATE_SECONDS) // pace) if pace else math.inf
        played, deadline = 0, now + FRAME_SECONDS
        while played < due and time.monotonic() < deadline:
            if race.is_over:
                if pace or not self.game.restarts or played == 0:
                    break
                race.next_round()
            played += self._tick(due - played)
        # Counting from when the moves were due keeps the pace exact; a backlog is forgotten.
        on_schedule = self._moved_at + played * pace
        self._moved_at = on_schedule if 0 <= now - on_schedule < _LATE_SECONDS else now

    def _skip_ahead(self, aim: Endgame, deadline: float) -> None:
        race = self._race
        while time.monotonic() < deadline and not (aim.is_reached(race) or aim.is_given_up(race)):
            if race.is_over:
                race.next_round()
            race.lanes[0].hurried = True
            self._tick(aim.moves_left(race))

    def _tick(self, most: float) -> int:
        """Play a batch of moves, whose size keeps it to a quarter of a frame."""
        started = time.perf_counter()
        played = self._race.tick(int(min(self._batch, most)), hurried=self._hurried)
        fitting = played * FRAME_SECONDS / 4 / (time.perf_counter() - started)
        self._batch = max(1, min(2 * self._batch, int(fitting)))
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
            "thinking": game.thinking,
            "by_hand": game.by_hand,
            "skipping_to": game.endgame and game.endgame.tile,
            "hurried": self._hurried,
            **self._boards,
            **({"charts": self._charts} if has_charts else {}),
        }

    def _describe_boards(self) -> Json:
        race = self._race
        players = [
            {
                "agent": lane.bot,
                "name": name,
                "view": race.view(lane),
                "decision": lane.decision,
                "outlook": lane.outlook and lane.outlook._asdict(),
                "practice": lane.practice,
            }
            for lane, name in zip(race.lanes, self._names, strict=True)
        ]
        return {
            "seq": race.ticks,
            "round": race.round,
            "seed": race.seed.hex,
            "players": players,
            "endgames": endgame.endgames_ahead(race),
        }

    def _describe_charts(self) -> list[Json]:
        """Larger than the boards and slower to change, so most frames leave them out."""
        return [_chart(lane, has_story=len(self._race.lanes) == 1) for lane in self._race.lanes]


def _asking(game: ShowState, request: str) -> ShowState:
    return replace(game, requests=(*game.requests, request))


def _chart(lane: Lane, *, has_story: bool) -> Json:
    """A copy, which the lane's next moves leave as it is."""
    return {
        "start": lane.curve.start,
        "stride": lane.curve.stride,
        "scores": list(lane.curve.scores),
        "end": (lane.state.moves, lane.state.score),
        "tally": lane.tally.view(),
        "efforts": msgspec.to_builtins(lane.efforts),
        "story": msgspec.to_builtins(lane.story) if has_story else None,
    }


ShowSession.cache = SessionCache(ShowSession.open, most=MAX_LOADED_SHOWS)
