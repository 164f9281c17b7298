"""Moves a room's activities along: enters students, collects results, ends games, closes."""

import asyncio
import contextlib
import functools
import logging
import time
from typing import Any

from games.core import Json
from games.core.record import Forfeit
from playground.classroom import activities, openings
from playground.classroom.formats import format_of
from playground.classroom.formats.base import Computation
from playground.classroom.models import Match
from playground.classroom.session.games import LoadedGames
from playground.classroom.session.store import RoomStore
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.live.control import ControlledSession, GameSummary
from playground.live.store import stop_unloaded
from playground.realtime.thinking import Priority, pool
from playground.realtime.warmup import warm_up
from playground.visitors.shares import Share

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 10
_PODIUM_SECONDS = 2 * 60 * 60
_DONE = object()


class ActivityRunner:
    """It acts only on what is stored, so a restart needs no recovery."""

    def __init__(self, store: RoomStore, games: LoadedGames) -> None:
        self._store, self._games = store, games
        self._computations: dict[int, asyncio.Task[None]] = {}
        self._checked: object = None

    def stop(self) -> None:
        for task in self._computations.values():
            task.cancel()

    async def update(self) -> None:
        """Call with the store's lock held. Raises Refusal."""
        await self._store.refresh()
        if _is_outdated(self._store.state.current):
            await self._store.change(activities.clear_current)
        if openings.is_due(self._store.state):
            await self._store.change(openings.advance)
        # No move can make a game due to be loaded or ended, so that is not checked each time.
        moment = (self._store.version, len(self._games.by_id), int(time.monotonic()))
        steps = [self._record_results, self._advance]
        if moment != self._checked:
            self._checked = moment
            self._keep_games()
            steps.insert(0, self._end_games)
        for activity_id in list(self._store.state.activities):
            for step in steps:  # Each may change the room, which is then read again.
                activity = self._store.state.activities.get(activity_id)
                if activity and not activity.is_closed:
                    await step(activity)

    def _keep_games(self) -> None:
        self._games.keep(
            {
                match.game_id: activity.game
                for activity in self._store.state.activities.values()
                if not activity.is_closed
                for match in [*format_of(activity).on_wall(activity), *activity.unfinished]
                if match.game_id
            }
        )

    async def _end_games(self, activity: ActivityState) -> None:
        for match in activity.matches:
            game = self._games.by_id.get(match.game_id or "")
            if game and not game.is_finished and (forfeit := _due_forfeit(activity, match, game)):
                await game.end(forfeit)

    async def _record_results(self, activity: ActivityState) -> None:
        results = [
            (match, _result(activity, match, game.summary()))
            for match in activity.unfinished
            if (game := self._games.by_id.get(match.game_id or "")) and game.is_finished
        ]

        def store(room: RoomState) -> None:
            for match, result in results:
                format_of(activity).record_result(room, activity, match, result)

        if results:
            await self._store.change(store)

    async def _advance(self, activity: ActivityState) -> None:
        room, rules = self._store.state, format_of(activity)
        if activity.missing_rules and activity.is_running:
            return
        computation = None if activity.missing_rules else next(rules.computations(activity), None)
        is_busy = (task := self._computations.get(activity.id)) and not task.done()
        # A season's agents must not slow down a lesson.
        must_wait = room.current and room.current is not activity and not room.current.is_closed
        if computation and not (is_busy or must_wait):
            work = self._compute(activity, computation)
            self._computations[activity.id] = asyncio.create_task(work)
        if activity.is_running:
            if rules.is_due(room, activity):
                await self._store.change(functools.partial(rules.advance, activity=activity))
        elif not computation and self._have_games_ended(activity):
            await self._store.change(functools.partial(_close, activity=activity))
            if task:
                task.cancel()

    def _have_games_ended(self, activity: ActivityState) -> bool:
        """An awarded match has its result before its game has ended."""
        unavailable = self._games.unavailable
        ended = {key for key, game in self._games.by_id.items() if game.is_finished}
        shown = {match.game_id for match in format_of(activity).on_wall(activity) if match.game_id}
        unrecorded = [each for each in activity.unfinished if each.game_id not in unavailable]
        return not unrecorded and shown <= ended | unavailable

    async def _compute(self, activity: ActivityState, computation: Computation) -> None:
        try:
            await warm_up(activity.game).wait()
            step, items = functools.partial(next, computation.slices(), _DONE), []
            share = Share(self._store.state.model.id, "")
            while (item := await pool.run(Priority.WATCHED, step, share)) is not _DONE:
                items.append(item)
                await asyncio.sleep(computation.rest_seconds)
            with contextlib.suppress(Refusal):  # The next update finds it undone.
                await asyncio.shield(self._store_computed(activity.id, computation, items))
        except Exception:
            _log.exception("Could not %s", computation.key)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _store_computed(
        self, activity_id: int, computation: Computation, items: list[object]
    ) -> None:
        async with self._store.lock:
            await self._store.change(
                lambda room: store_computed(room.activity(activity_id), computation, items)
            )


def store_computed(activity: ActivityState, computation: Computation, items: list[object]) -> None:
    """What comes after the close is dropped, or the next correction would change the results."""
    if not activity.is_closed:
        computation.store(activity, items)


def _close(room: RoomState, activity: ActivityState) -> None:
    """Only games whose file is missing can still be open. They end with no winner."""
    for match in activity.matches:
        if match.game_id and (match.result is None or activity.missing_rules):
            result = stop_unloaded(match.game_id) | {"at": time.time(), "played_out": False}
            match.result = match.result or result
            match.save(update_fields=["result"])
    activity.save_progress(closed_at=time.time())
    activities.close(room, activity)


def _is_outdated(current: ActivityState | None) -> bool:
    """Whether the winners on the wall are those of an earlier lesson."""
    if current is None or not current.is_closed:
        return False
    closed_at: float = current.progress.get("closed_at", current.model.started.timestamp())
    return time.time() - closed_at > _PODIUM_SECONDS


def _due_forfeit(
    activity: ActivityState, match: Match, game: ControlledSession[Any]
) -> Forfeit | None:
    """How a game must be ended now, if it must."""
    if match.result and match.result["winner"] is not None:  # The host has awarded it.
        return Forfeit(1 - match.result["winner"], "awarded")
    is_duel = match.second_id is not None or bool(activity.options.get("opponents"))
    for seat, entrant in enumerate(match.entrant_ids):
        if entrant in activity.leavers:
            return Forfeit(seat, "awarded" if is_duel else "left")
    if activity.is_running and not format_of(activity).must_end(activity, match):
        return None
    is_stopped = is_duel and (match.voided or not activity.is_running)
    seat = int(match.second_id is not None and game.summary().actor == 1)
    return Forfeit(seat, "stopped" if is_stopped else "time")


def _result(activity: ActivityState, match: Match, summary: GameSummary) -> Json:
    assert summary.outcome
    cut_short = _was_cut_short(activity, match, summary)
    return {
        "scores": list(summary.outcome.scores),
        "winner": None if cut_short else summary.outcome.winner,
        "forfeit": summary.forfeit.reason if summary.forfeit else None,
        "at": time.time(),
        **format_of(activity).result_details(activity, summary),
    }


def _was_cut_short(activity: ActivityState, match: Match, summary: GameSummary) -> bool:
    """Such a game has no winner. Whoever left or ran out of time just before has still lost."""
    forfeit, clock = summary.forfeit, summary.clock
    if forfeit is None:
        return False
    is_flagged = bool(clock and not clock.remaining[forfeit.seat])
    has_lost = forfeit.reason in ("left", "awarded") or is_flagged
    return match.voided or not (activity.is_running or has_lost)
