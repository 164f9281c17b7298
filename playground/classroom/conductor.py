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
from playground.classroom.formats.base import Chore
from playground.classroom.gallery import Gallery
from playground.classroom.keeper import Keeper
from playground.classroom.models import Bout, Phase
from playground.classroom.snapshot import Ledger, Snapshot
from playground.classroom.standings import Glances
from playground.common.errors import Refusal
from playground.live.supervision import GameSummary
from playground.realtime.thinking import Priority, pool
from playground.realtime.warmup import warm_up
from playground.visitors.shares import Share

_log = logging.getLogger(__name__)

_RETRY_SECONDS = 10
_PODIUM_SECONDS = 2 * 60 * 60
_DONE = object()


class Conductor:
    """It keeps nothing of its own, so after a restart it goes on from what is stored."""

    def __init__(self, keeper: Keeper, gallery: Gallery) -> None:
        self._keeper, self._gallery = keeper, gallery
        self._chores: dict[int, asyncio.Task[None]] = {}

    def stop(self) -> None:
        for task in self._chores.values():
            task.cancel()

    async def beat(self) -> None:
        """Call with the keeper's lock held. Raises Refusal."""
        await self._keeper.refresh()
        if _is_outdated(self._keeper.snapshot.staged):
            await self._keeper.change(_clear_stage)
        self._keep_games()
        for activity_id in list(self._keeper.snapshot.ledgers):
            for step in (self._end_games, self._settle, self._advance):
                ledger = self._keeper.snapshot.ledgers.get(activity_id)
                if ledger and not ledger.is_closed:
                    await step(ledger)

    def _keep_games(self) -> None:
        self._gallery.keep(
            {
                bout.game_id: ledger.activity.game
                for ledger in self._keeper.snapshot.ledgers.values()
                if not ledger.is_closed
                for bout in [*format_of(ledger).on_wall(ledger), *ledger.unsettled]
                if bout.game_id
            }
        )

    async def _end_games(self, ledger: Ledger) -> None:
        for bout in ledger.bouts:
            game = self._gallery.games.get(bout.game_id or "")
            if game is None or (glance := game.glance()).outcome:
                continue
            if forfeit := _due_forfeit(ledger, bout, glance):
                await game.end(forfeit)

    async def _settle(self, ledger: Ledger) -> None:
        glances = self._gallery.glances()
        results = [
            (bout, _result(ledger, bout, glances[bout.game_id]))
            for bout in ledger.unsettled
            if bout.game_id in glances and glances[bout.game_id].outcome
        ]

        def store(snapshot: Snapshot) -> None:
            for bout, result in results:
                format_of(ledger).settle(snapshot, ledger, bout, result)

        if results:
            await self._keeper.change(store)

    async def _advance(self, ledger: Ledger) -> None:
        rules, activity, glances = format_of(ledger), ledger.activity, self._gallery.glances()
        chore, staged = next(rules.chores(ledger), None), self._keeper.snapshot.staged
        is_busy = activity.id in self._chores and not self._chores[activity.id].done()
        yields_to_lesson = staged and staged is not ledger and not staged.is_closed
        if chore and not (is_busy or yields_to_lesson):
            self._chores[activity.id] = asyncio.create_task(self._do(ledger, chore))
        if ledger.is_running and rules.is_due(self._keeper.snapshot, ledger, glances):
            await self._keeper.change(functools.partial(rules.advance, ledger=ledger))
        elif activity.phase == Phase.CLOSING and not chore and _has_ended(ledger, glances):
            await self._keeper.change(functools.partial(_close, ledger=ledger))

    async def _do(self, ledger: Ledger, chore: Chore) -> None:
        try:
            await warm_up(ledger.activity.game).wait()
            step, items = functools.partial(next, chore.slices(), _DONE), []
            share = Share(self._keeper.snapshot.room.id, "")
            while (item := await pool.run(Priority.WATCHED, step, share)) is not _DONE:
                items.append(item)
                await asyncio.sleep(chore.rest_seconds)
            with contextlib.suppress(Refusal):  # The next beat finds it undone.
                await asyncio.shield(self._store(ledger.activity.id, chore, items))
        except Exception:
            _log.exception("Could not %s", chore.key)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _store(self, activity_id: int, chore: Chore, items: list[object]) -> None:
        async with self._keeper.lock:
            await self._keeper.change(
                lambda snapshot: chore.store(snapshot.ledger(activity_id), items)
            )


def _close(snapshot: Snapshot, ledger: Ledger) -> None:
    ledger.note(closed_at=time.time())
    activities.close(snapshot, ledger)


def _is_outdated(staged: Ledger | None) -> bool:
    """Whether the winners on the wall are those of an earlier lesson."""
    if staged is None or not staged.is_closed:
        return False
    closed_at: float = staged.progress.get("closed_at", staged.activity.started.timestamp())
    return time.time() - closed_at > _PODIUM_SECONDS


def _clear_stage(snapshot: Snapshot) -> None:
    snapshot.room.staged = None
    snapshot.room.save(update_fields=["staged"])


def _due_forfeit(ledger: Ledger, bout: Bout, glance: GameSummary) -> Forfeit | None:
    if bout.result and bout.result["winner"] is not None:  # The host has awarded it.
        return Forfeit(1 - bout.result["winner"], "awarded")
    is_duel = bout.second_id is not None or bool(ledger.options.get("opponents"))
    for seat, entrant in enumerate(bout.entrant_ids):
        if ledger.has_left(ledger.entrants[entrant]):
            return Forfeit(seat, "awarded" if is_duel else "left")
    if ledger.is_running and not format_of(ledger).must_end(ledger, bout):
        return None
    is_stopped = is_duel and (bout.voided or not ledger.is_running)
    seat = int(bout.second_id is not None and glance.actor == 1)
    return Forfeit(seat, "stopped" if is_stopped else "time")


def _result(ledger: Ledger, bout: Bout, glance: GameSummary) -> Json:
    assert glance.outcome
    cut_short = _was_cut_short(ledger, bout, glance)
    return {
        "scores": list(glance.outcome.scores),
        "winner": None if cut_short else glance.outcome.winner,
        "forfeit": glance.forfeit.reason if glance.forfeit else None,
        "at": time.time(),
        **format_of(ledger).figures(ledger, glance),
    }


def _was_cut_short(ledger: Ledger, bout: Bout, glance: GameSummary) -> bool:
    """Then it has no winner. Whoever left or ran out of time just before the end has still lost."""
    forfeit, clock = glance.forfeit, glance.clock
    if forfeit is None:
        return False
    is_flagged = bool(clock and not clock.remaining[forfeit.seat])
    has_lost = forfeit.reason in ("left", "awarded") or is_flagged
    return bout.voided or not (ledger.is_running or has_lost)


def _has_ended(ledger: Ledger, glances: Glances) -> bool:
    shown = [bout.game_id for bout in format_of(ledger).on_wall(ledger) if bout.game_id]
    return not ledger.unsettled and all(game in glances and glances[game].outcome for game in shown)
