"""Moves a room's activities along: enters students, collects results, ends games, closes."""

import asyncio
import contextlib
import functools
import logging
import time

from games.core import Json
from games.core.record import Forfeit
from playground.classroom import activities
from playground.classroom.formats import format_of
from playground.classroom.formats.base import Computation
from playground.classroom.models import Match, Phase
from playground.classroom.session.games import LoadedGames
from playground.classroom.session.store import RoomStore
from playground.classroom.standings import Summaries
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.live.control import GameSummary
from playground.realtime.thinking import Priority, pool
from playground.realtime.warmup import warm_up
from playground.visitors.shares import Share

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 10
_PODIUM_SECONDS = 2 * 60 * 60
_DONE = object()


class ActivityRunner:
    """It keeps nothing of its own, so after a restart it goes on from what is stored."""

    def __init__(self, store: RoomStore, games: LoadedGames) -> None:
        self._store, self._games = store, games
        self._computations: dict[int, asyncio.Task[None]] = {}

    def stop(self) -> None:
        for task in self._computations.values():
            task.cancel()

    async def beat(self) -> None:
        """Call with the keeper's lock held. Raises Refusal."""
        await self._store.refresh()
        if _is_outdated(self._store.state.current):
            await self._store.change(_clear_current)
        self._keep_games()
        for activity_id in list(self._store.state.activities):
            for step in (self._end_games, self._record_results, self._advance):
                activity = self._store.state.activities.get(activity_id)
                if activity and not activity.is_closed:
                    await step(activity)

    def _keep_games(self) -> None:
        self._games.keep(
            {
                match.game_id: activity.model.game
                for activity in self._store.state.activities.values()
                if not activity.is_closed
                for match in [*format_of(activity).on_wall(activity), *activity.unfinished]
                if match.game_id
            }
        )

    async def _end_games(self, activity: ActivityState) -> None:
        for match in activity.matches:
            game = self._games.by_id.get(match.game_id or "")
            if game is None or (summary := game.summary()).outcome:
                continue
            if forfeit := _due_forfeit(activity, match, summary):
                await game.end(forfeit)

    async def _record_results(self, activity: ActivityState) -> None:
        summaries = self._games.summaries()
        results = [
            (match, _result(activity, match, summaries[match.game_id]))
            for match in activity.unfinished
            if match.game_id in summaries and summaries[match.game_id].outcome
        ]

        def store(room: RoomState) -> None:
            for match, result in results:
                format_of(activity).record_result(room, activity, match, result)

        if results:
            await self._store.change(store)

    async def _advance(self, activity_state: ActivityState) -> None:
        rules, activity, summaries = (
            format_of(activity_state),
            activity_state.model,
            self._games.summaries(),
        )
        computation, current = (
            next(rules.computations(activity_state), None),
            self._store.state.current,
        )
        is_busy = activity.id in self._computations and not self._computations[activity.id].done()
        yields_to_lesson = current and current is not activity_state and not current.is_closed
        if computation and not (is_busy or yields_to_lesson):
            self._computations[activity.id] = asyncio.create_task(
                self._do(activity_state, computation)
            )
        if activity_state.is_running and rules.is_due(self._store.state, activity_state, summaries):
            await self._store.change(functools.partial(rules.advance, activity=activity_state))
        elif (
            activity.phase == Phase.CLOSING
            and not computation
            and _has_ended(activity_state, summaries)
        ):
            await self._store.change(functools.partial(_close, activity=activity_state))

    async def _do(self, activity: ActivityState, computation: Computation) -> None:
        try:
            await warm_up(activity.model.game).wait()
            step, items = functools.partial(next, computation.slices(), _DONE), []
            share = Share(self._store.state.model.id, "")
            while (item := await pool.run(Priority.WATCHED, step, share)) is not _DONE:
                items.append(item)
                await asyncio.sleep(computation.rest_seconds)
            with contextlib.suppress(Refusal):  # The next beat finds it undone.
                await asyncio.shield(self._store_computed(activity.model.id, computation, items))
        except Exception:
            _log.exception("Could not %s", computation.key)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _store_computed(
        self, activity_id: int, computation: Computation, items: list[object]
    ) -> None:
        async with self._store.lock:
            await self._store.change(
                lambda room: computation.store(room.activity(activity_id), items)
            )


def _close(room: RoomState, activity: ActivityState) -> None:
    activity.save_progress(closed_at=time.time())
    activities.close(room, activity)


def _is_outdated(current: ActivityState | None) -> bool:
    """Whether the winners on the wall are those of an earlier lesson."""
    if current is None or not current.is_closed:
        return False
    closed_at: float = current.progress.get("closed_at", current.model.started.timestamp())
    return time.time() - closed_at > _PODIUM_SECONDS


def _clear_current(room: RoomState) -> None:
    room.model.current = None
    room.model.save(update_fields=["current"])


def _due_forfeit(activity: ActivityState, match: Match, summary: GameSummary) -> Forfeit | None:
    if match.result and match.result["winner"] is not None:  # The host has awarded it.
        return Forfeit(1 - match.result["winner"], "awarded")
    is_duel = match.second_id is not None or bool(activity.options.get("opponents"))
    for seat, entrant in enumerate(match.entrant_ids):
        if activity.has_left(activity.entrants[entrant]):
            return Forfeit(seat, "awarded" if is_duel else "left")
    if activity.is_running and not format_of(activity).must_end(activity, match):
        return None
    is_stopped = is_duel and (match.voided or not activity.is_running)
    seat = int(match.second_id is not None and summary.actor == 1)
    return Forfeit(seat, "stopped" if is_stopped else "time")


def _result(activity: ActivityState, match: Match, summary: GameSummary) -> Json:
    assert summary.outcome
    cut_short = _was_cut_short(activity, match, summary)
    return {
        "scores": list(summary.outcome.scores),
        "winner": None if cut_short else summary.outcome.winner,
        "forfeit": summary.forfeit.reason if summary.forfeit else None,
        "at": time.time(),
        **format_of(activity).figures(activity, summary),
    }


def _was_cut_short(activity: ActivityState, match: Match, summary: GameSummary) -> bool:
    """Then it has no winner. Whoever left or ran out of time just before the end has still lost."""
    forfeit, clock = summary.forfeit, summary.clock
    if forfeit is None:
        return False
    is_flagged = bool(clock and not clock.remaining[forfeit.seat])
    has_lost = forfeit.reason in ("left", "awarded") or is_flagged
    return match.voided or not (activity.is_running or has_lost)


def _has_ended(activity: ActivityState, summaries: Summaries) -> bool:
    shown = [match.game_id for match in format_of(activity).on_wall(activity) if match.game_id]
    return not activity.unfinished and all(
        game in summaries and summaries[game].outcome for game in shown
    )
