"""The use cases of a live game: come, act, command, ask for a hint, go."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from django.utils import timezone

from agents.core import Decision
from games.core import CHANCE, Entry
from games.core.phrases import Phrase
from games.core.replay import last_state
from playground.common.errors import Refusal
from playground.live import access, store
from playground.live.commands import REMEMBERED_COMMANDS, open_rematch_if_agreed, run_command
from playground.live.models import Game, Status
from playground.live.runner import Runner
from playground.live.session import Table
from playground.live.state import GameState
from playground.live.supervised import SupervisedTable
from playground.live.timekeeper import Timekeeper
from playground.realtime.cache import SessionCache
from playground.realtime.hub import Viewer
from playground.realtime.thinking import Priority, pool
from playground.realtime.warmup import warm_up
from playground.visitors.shares import share_of

MAX_LOADED_GAMES = 4000

_SERVER_STARTED = timezone.now()


class LiveGame(SupervisedTable):
    """One per loaded game. Its methods raise InputError, and then nothing has changed."""

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._timekeeper = Timekeeper(table)
        self._acted_at = 0.0
        self._excused: set[str | None] = set()
        self._tasks = [
            asyncio.create_task(Runner(table).run()),
            asyncio.create_task(self._timekeeper.run()),
        ]

    @classmethod
    async def load(cls, game_id: str) -> "LiveGame":
        try:
            game, log = await store.in_database_thread(store.read_game, game_id)
        except Game.DoesNotExist:
            raise Refusal("unknown_game") from None
        sitting = await asyncio.to_thread(store.restore, game, log)
        if sitting.clock and sitting.status == Status.PLAYING:
            # A room's clocks would start by themselves, while phones may still be shut out.
            was_awaiting = sitting.room_id and game.created < _SERVER_STARTED
            if sitting.clock.started or was_awaiting:
                sitting = replace(sitting, paused="restart")
        return cls(await asyncio.to_thread(Table, sitting, log))

    def has_running_clock(self) -> bool:
        clock = self._table.sitting.clock
        return clock is not None and clock.running is not None

    async def close(self) -> None:
        async with self._table.lock:
            for task in self._tasks:
                task.cancel()

    async def enter(self, viewer: Viewer, report: Callable[[int, int], Awaitable[None]]) -> None:
        kind, players = self._table.sitting.kind, self._table.sitting.players
        for agent in filter(None, (player.acting_agent for player in players)):
            await warm_up(kind.name).wait(report)
            await warm_up(kind.warm_up_name(agent)).wait(report)
        await asyncio.shield(self._admit(viewer))

    async def _admit(self, viewer: Viewer) -> None:
        table = self._table
        async with table.lock:
            self._check_watching(viewer)
            table.hub.admit(viewer)
            self._excused.discard(viewer.visitor)
            with contextlib.suppress(Refusal):  # The frame says that storage failed.
                await self._timekeeper.check()
                if not await table.begin():
                    seated = table.sitting.seats_of(viewer.visitor)
                    await table.publish(only=None if seated else viewer)

    async def leave(self, viewer: Viewer) -> None:
        table = self._table
        async with table.lock:
            if viewer in table.hub.viewers:
                table.hub.viewers.remove(viewer)
                if table.sitting.seats_of(viewer.visitor):
                    await table.publish()

    async def excuse(self, viewer: Viewer) -> None:
        """The site itself has cut this viewer off, so their clock waits until they are back."""
        table = self._table
        async with table.lock:
            if table.sitting.seats_of(viewer.visitor) and table.is_active(viewer):
                self._excused.add(viewer.visitor)
                if not table.sitting.paused and self._awaits_excused(table.sitting):
                    await table.halt("restart")

    async def send_snapshot(self, viewer: Viewer) -> None:
        async with self._table.lock:
            await self._table.publish(only=viewer)

    async def act(self, viewer: Viewer, seq: int, action: str) -> None:
        table, actions = self._table, self._table.sitting.kind.typed_ahead(action)
        if least := (table.sitting.limits or {}).get("seconds"):
            await asyncio.sleep(self._acted_at + least * len(actions) - time.monotonic())
        async with table.lock:
            await self._timekeeper.check()
            self._check_turn(viewer, seq, actions[0])
            self._acted_at = time.monotonic()
            after, steps = await table.compute(table.sitting.after_all, actions)
            paused = "restart" if table.awaits_return or self._awaits_excused(after) else ""
            await table.commit(replace(after, paused=paused), steps)

    async def command(self, viewer: Viewer, key: str, name: str, value: Any) -> None:
        table = self._table
        if viewer.visitor is None:
            raise Refusal("spectator", "To play, allow cookies for this site and reload.")
        if name == "stand_in" and value is not None:
            await store.in_database_thread(self._check_advice, viewer.visitor)
        async with table.lock:
            if viewer not in table.hub.viewers:
                raise Refusal("spectator")
            await self._timekeeper.check()
            sitting, own_key = table.sitting, f"{viewer.visitor}:{key}"
            if own_key in sitting.command_keys:
                raise Refusal("repeated")
            if name != "claim" and not table.is_active(viewer):
                raise Refusal("superseded")
            changed = run_command(sitting, viewer.visitor, name, value)
            if name == "resume" and table.awaits_return:
                reason = Phrase(
                    "The game goes on once both players are back, or the host resumes it."
                )
                raise Refusal("forbidden", reason)
            if name in ("claim", "join"):
                table.hub.viewers.remove(viewer)
                table.hub.viewers.append(viewer)
            keys = (*sitting.command_keys, own_key)[-REMEMBERED_COMMANDS:]
            within = open_rematch_if_agreed if name == "rematch" else None
            await table.commit(replace(changed, command_keys=keys), within=within)
            table.steps_granted = table.steps_granted + 1 if name == "step" else 0

    async def hint(self, seq: int, visitor: str | None = None) -> Decision:
        await store.in_database_thread(self._check_advice, visitor)
        share = await store.in_database_thread(share_of, visitor)
        sitting, log = self._table.sitting, self._table.log[:seq]
        if sitting.sealed:
            raise Refusal("sealed")
        if not sitting.gives_hints:
            raise Refusal("forbidden", "Hints are off until both players allow them.")
        if seq > sitting.seq:
            raise Refusal("illegal", "The game has not got that far.")

        def advise() -> Decision:
            rules = sitting.rules
            state = (
                sitting.state if seq == sitting.seq else last_state(rules, sitting.settings, log)
            )
            if rules.actor(state) in (None, CHANCE):
                raise Refusal("illegal", "Nobody has a decision to make here.")
            adviser = sitting.kind.make_agent(sitting.kind.adviser)
            return adviser.decide(state, sitting.kind.budget)

        await warm_up(sitting.kind.name).wait()
        decision = await pool.run(Priority.HINT, advise, share)
        # A newer question cancels this one, which must not interrupt a commit.
        await asyncio.shield(self._mark_assisted(seq, visitor))
        return decision

    async def _mark_assisted(self, seq: int, visitor: str | None) -> None:
        """Advice to a player on a decision that is still open makes a practice game."""
        table = self._table
        async with table.lock:
            sitting = table.sitting
            is_open = seq == sitting.seq and sitting.status == Status.PLAYING
            if is_open and sitting.seats_of(visitor) and not sitting.practice:
                await table.commit(replace(sitting, practice=True))

    def _awaits_excused(self, sitting: GameState) -> bool:
        if not (sitting.clock and self._excused) or sitting.acting_agent:
            return False
        return any(sitting.actor in sitting.seats_by_hand(each) for each in self._excused)

    def _check_advice(self, visitor: str | None) -> None:
        access.check_advice(visitor, self._table.sitting.kind.name)

    def _check_watching(self, viewer: Viewer) -> None:
        if self._table.sitting.sealed and not self._table.sitting.seats_of(viewer.visitor):
            raise Refusal("sealed")

    def _check_turn(self, viewer: Viewer, seq: int, action: str) -> None:
        table, sitting = self._table, self._table.sitting
        seats = sitting.seats_by_hand(viewer.visitor)
        if not seats:
            raise Refusal("spectator")
        if not table.is_active(viewer):
            raise Refusal("superseded")
        if seq < sitting.seq and any(table.log[seq] == Entry(seat, action) for seat in seats):
            raise Refusal("repeated")
        if seq != sitting.seq:
            raise Refusal("stale")
        if sitting.status != Status.PLAYING:
            raise Refusal(sitting.status.value)
        if sitting.actor not in seats or sitting.acting_agent:
            raise Refusal("out_of_turn")
        if sitting.held:
            raise Refusal("held")


loaded_games = SessionCache(
    LiveGame.load, most=MAX_LOADED_GAMES, is_busy=LiveGame.has_running_clock
)
