"""The session of a game of turns: moves, hints, the agents' turns and the clock."""

import asyncio
import contextlib
import functools
import time
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Self

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from agents.core import Decision
from games.core import CHANCE, Entry, Json
from games.core.record import Forfeit
from games.core.replay import last_state
from playground.common.errors import Refusal
from playground.live import access
from playground.live.control import ControlledSession, GameSummary
from playground.live.models import Status
from playground.live.session import Result
from playground.live.state import Step
from playground.live.store import read_game
from playground.live.turns import store, timekeeper
from playground.live.turns.agents import SeatedAgents, without_agent_at_limit
from playground.live.turns.commands import after_command
from playground.live.turns.frames import Frames
from playground.live.turns.state import TurnState
from playground.realtime.cache import SessionCache
from playground.realtime.database import commit_rows_soon, commit_soon, in_database_thread
from playground.realtime.hub import FRAME_SECONDS, Viewer
from playground.realtime.sockets import Ack, Command, Count, Message
from playground.realtime.thinking import Priority, pool
from playground.realtime.warmup import warm_up
from playground.visitors.shares import Share, share_of

MAX_LOADED_GAMES = 4000

_SERVER_STARTED = timezone.now()


class Act(Message):
    seq: Count
    action: Annotated[str, msgspec.Meta(max_length=100)]


class Hint(Message):
    seq: Count


class TurnSession(ControlledSession[TurnState]):
    decoder = msgspec.json.Decoder(Act | Hint | Command | Ack)
    slow_messages = (Hint,)

    def __init__(self, game: TurnState, log: list[Entry]) -> None:
        super().__init__(game)
        self.log = log
        self._frames = Frames(game)
        self._agents = SeatedAgents()
        self._timekeeper = timekeeper.Timekeeper(game.clock)
        self._timekeeper.note_arrivals(game, ())
        self._person_acted_at, self._agent_acted_at = 0.0, time.monotonic()
        # What bots have played and is not stored yet:
        self._ahead: TurnState | None = None
        self._view_ahead: Json | None = None
        self._steps_ahead: list[Step] = []
        self._steps_saving: list[Step] = []
        self._summary: tuple[TurnState, TurnState | None, GameSummary] | None = None

    @classmethod
    async def load(cls, game_id: str) -> Self:
        stored, log = await in_database_thread(read_game, game_id)

        game = await asyncio.to_thread(store.restore, stored, log)
        if game.clock and game.status == Status.PLAYING:
            # A room's clocks would start by themselves, while phones may still be shut out.
            was_awaiting = game.room_id and stored.created < _SERVER_STARTED
            if game.clock.started or was_awaiting:
                game = replace(game, paused="restart")
        return await asyncio.to_thread(cls, game, log)

    def start(self) -> None:
        super().start()
        if self.game.clock:
            self._tasks.append(asyncio.create_task(self._run_clock()))

    def agents_to_warm_up(self) -> list[str]:
        agents = filter(None, (player.acting_agent for player in self.game.players))
        return [name for agent in agents for name in self.game.descriptor.warm_ups(agent)]

    @property
    def is_finished(self) -> bool:
        return self.game.status == Status.FINISHED

    @property
    def awaits_return(self) -> bool:
        return self.game.awaits_return(self._visitors())

    # A person's move

    async def handle(self, viewer: Viewer, message: Act | Hint) -> None:
        if isinstance(message, Act):
            await self.act(viewer, message.seq, message.action)
        else:
            decision = await self.hint(message.seq, viewer.visitor)
            await viewer.tell({"type": "hint", "seq": message.seq, "decision": decision})

    async def act(self, viewer: Viewer, seq: int, action: str) -> None:
        actions = self.game.descriptor.typed_ahead(action)
        # In a race with a speed limit, a move that comes too soon waits.
        if least := (self.game.limits or {}).get("seconds"):
            await asyncio.sleep(self._person_acted_at + least * len(actions) - time.monotonic())
        async with self.lock:
            await self._check_clock()
            self._check_turn(viewer, seq, actions[0])
            self._person_acted_at = time.monotonic()
            after, steps = await self._or_halt_for_rules(self.game.after_all, actions)
            await self.commit(self._unpaused(after), steps)

    def _check_turn(self, viewer: Viewer, seq: int, action: str) -> None:
        self._require_playing(viewer)
        game, seats = self.game, self.game.seats_by_hand(viewer.visitor)
        if seq < game.seq and any(self.log[seq] == Entry(seat, action) for seat in seats):
            raise Refusal("repeated")
        if seq != game.seq:
            raise Refusal("stale")
        if game.status != Status.PLAYING:
            raise Refusal(game.status.value)
        if game.actor not in seats or game.acting_agent:
            raise Refusal("out_of_turn")
        if game.held:
            raise Refusal("held")

    def _unpaused(self, after_move: TurnState) -> TurnState:
        """A move ends every pause but the wait for a rival."""
        return replace(after_move, paused="restart" if self.awaits_return else "")

    async def _write(self, new: TurnState, steps: Sequence[Step]) -> TurnState:
        if new.actor == CHANCE:
            new, drawn = await self._or_halt_for_rules(new.after, None)
            steps = [*steps, *drawn]
        old, entries, began = self.game, [step.entry for step in steps], time.monotonic()
        if self._skip_stall():
            paused = "restart" if self.game.paused and not new.outcome else new.paused
            new = replace(new, clock=self.game.clock, paused=paused)
        self._timekeeper.note_arrivals(new, self._visitors())
        new_turn = bool(steps) and new.actor != old.actor
        new = self._timekeeper.with_clock_set(new, steps, new_turn=new_turn)

        if new.rematch_id != old.rematch_id:
            await in_database_thread(store.write_with_rematch, old, new)
        elif new.players is not old.players:
            await commit_soon(store.write, old, new, entries)
        else:
            await commit_rows_soon(store.statements, old, new, entries)
        self._timekeeper.mark_saved(new.clock, began)
        self.game = new  # Already here, so that it agrees with the log while the frame is made.
        self.log += entries
        await self._compute(self._frames.advance, new, steps if self.hub.viewers else [])
        return new

    def _frame(self) -> Json:
        visitors = self._visitors()
        self._timekeeper.note_arrivals(self.game, visitors)
        return self._frames.frame(self.game, visitors) | self._challenge_in_frame()

    def _visitors(self) -> set[str | None]:
        return {viewer.visitor for viewer in self.hub.viewers}

    async def _compute(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Run work on the rules where it delays nobody."""
        if self.game.descriptor.is_quick:
            return work(*arguments)
        return await asyncio.to_thread(work, *arguments)

    async def _or_halt_for_rules(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """A fault in a game's file pauses the game, so that it costs nobody their time."""
        try:
            return await self._compute(work, *arguments)
        except Refusal as refusal:
            if refusal.code == "rules":
                await self.halt("rules")
            raise

    # Commands and hints

    async def command(self, viewer: Viewer, key: str, name: str, value: Any) -> None:
        if name == "stand_in" and value is not None:
            await in_database_thread(access.check_advice, viewer.visitor, self.game.descriptor.name)
        await super().command(viewer, key, name, value)

    async def _after_command(self, viewer: Viewer, name: str, value: Any) -> TurnState:
        await self._check_clock()
        new = after_command(self.game, viewer.visitor or "", name, value)
        if name == "resume" and self.awaits_return:
            raise Refusal(
                "forbidden", "The game goes on once both players are back, or the host resumes it."
            )
        return new

    async def hint(self, seq: int, visitor: str | None = None) -> Decision:
        descriptor = self.game.descriptor
        await in_database_thread(access.check_advice, visitor, descriptor.name)
        share = await in_database_thread(share_of, visitor)
        game, log = self.game, self.log[:seq]
        if game.sealed:
            raise Refusal("sealed")
        if not game.gives_hints:
            raise Refusal("forbidden", "Hints are off until both players allow them.")
        if seq > game.seq:
            raise Refusal("illegal", "The game has not got that far.")

        def advise() -> Decision:
            state = game.state if seq == game.seq else last_state(game.rules, game.settings, log)
            if game.rules.actor(state) in (None, CHANCE):
                raise Refusal("illegal", "Nobody has a decision to make here.")
            with descriptor.guarded():
                return descriptor.make_agent(descriptor.adviser).decide(state, descriptor.budget)

        await warm_up(descriptor.name).wait()
        decision = await pool.run(Priority.HINT, advise, share)
        # A newer question cancels this one, which must not interrupt a commit.
        await asyncio.shield(self._mark_assisted(seq, visitor))
        return decision

    async def _mark_assisted(self, seq: int, visitor: str | None) -> None:
        """Advice to a player on a decision that is still open makes a practice game."""
        async with self.lock:
            game = self.game
            is_open = seq == game.seq and game.status == Status.PLAYING
            if is_open and game.seats_of(visitor) and not game.practice:
                await self.commit(replace(game, practice=True))

    # The agents' turns

    def _is_wanted(self) -> bool:
        """Agents play only while a person, a bot or a room is there."""
        return bool(self.hub.viewers or self.game.room_id or self.game.has_bot)

    def _next_move_at(self) -> float | None:
        game = self.game
        if game.held or not (game.acting_agent and self._is_wanted()):
            return None
        if game.paused:
            return 0 if game.steps_granted else None
        return self._agent_acted_at + max(game.pace, FRAME_SECONDS) if game.agents_only else 0

    async def _advance(self) -> None:
        before = self.game
        for name in before.descriptor.warm_ups(before.acting_agent):
            await warm_up(name).wait()
        self._agent_acted_at = time.monotonic()
        no_person = before.agents_only or before.has_bot
        priority = Priority.WATCHED if no_person else Priority.OPPONENT
        play = functools.partial(self._agents.play, before)
        try:
            after, steps = await pool.run(priority, play, Share(before.room_id, before.host))
        except Refusal as refusal:  # The agent's weights could not be read, or the rules fail.
            async with self.lock:
                is_own = refusal.code not in ("storage", "rules")
                await (self._halt_for_agent() if is_own else self.halt(refusal.code))
            return
        async with self.lock:
            now = self.game
            # A command may have come in meanwhile: a pause, or a player taking the seat back.
            unchanged = (now.seq, now.acting_agent) == (before.seq, before.acting_agent)
            if unchanged and not now.held and (before.paused or not now.paused):
                new = replace(now.following(after), steps_granted=max(0, now.steps_granted - 1))
                await self.commit(without_agent_at_limit(new), steps)

    def _retries_saving(self) -> bool:
        """Not on a person's turn on the clock: it would run while they still could not move."""
        return self._is_wanted() and (bool(self.game.acting_agent) or self.game.clock is None)

    # The clock

    def has_running_clock(self) -> bool:
        clock = self.game.clock
        return clock is not None and clock.running is not None and not self.is_finished

    async def _welcome(self, viewer: Viewer) -> None:
        await self._check_clock()
        if not await self._begin():
            await super()._welcome(viewer)

    async def _begin(self) -> bool:
        """Let chance and the clock start, and say whether either was due."""
        self._timekeeper.note_arrivals(self.game, self._visitors())
        if is_due := self.game.actor == CHANCE or self._timekeeper.is_complete(self.game):
            await self.commit(self.game)
        elif self._timekeeper.has_unsaved_arrivals():
            await self._save_clock()
        return is_due

    async def _run_clock(self) -> None:
        while not self.is_finished:
            await asyncio.sleep(timekeeper.TICK_SECONDS)
            with contextlib.suppress(Refusal):  # The game has paused, and its frame says why.
                await self.tick_clock()

    async def tick_clock(self) -> None:
        async with self.lock:
            await self._check_clock()
            if self.is_finished or self.game.paused == "storage":
                return
            if self._timekeeper.has_waited_enough(self.game):
                await self.commit(timekeeper.started(self.game))
            elif self._timekeeper.is_save_due():
                await self._save_clock()

    async def _check_clock(self) -> None:
        """Before anything that a player does: end the game if their time has run out."""
        stalled = self._skip_stall()
        clock = None if self.game.forfeit else self.game.clock
        if clock and (seat := clock.flagged(time.monotonic())) is not None:
            await self.commit(replace(self.game, forfeit=Forfeit(seat, "time")))
        elif stalled:
            await self.publish()

    def _skip_stall(self) -> bool:
        before, self.game = self.game, self._timekeeper.without_stall(self.game)
        return self.game is not before

    async def _save_clock(self) -> None:
        """Without a frame."""
        if clock := self._timekeeper.unsaved_clock(self.game):
            began = time.monotonic()
            await self._or_halt(commit_rows_soon(store.clock_statements, self.game, clock))
            self._timekeeper.mark_saved(clock, began)

    async def halt(self, reason: str) -> None:
        self._skip_stall()
        if self.awaits_return:  # One player could end any other pause.
            reason = "restart"
        self.game = replace(timekeeper.paused(self.game, reason), steps_granted=0)
        await super().halt(reason)

    # For a room and for bots

    def summary(self) -> GameSummary:
        """The same object while nothing changes, since a room asks many times a second."""
        game, ahead, arrived, last = self.game, self._ahead, self._timekeeper.arrived, self._summary
        if last and last[0] is game and last[1] is ahead and last[2].arrived == arrived:
            return last[2]
        outcome = game.outcome
        shown = game if outcome else ahead or game
        summary = GameSummary(
            seq=shown.seq,
            state=shown.state,
            scores=shown.scores,
            actor=shown.actor,
            outcome=outcome,
            forfeit=game.forfeit,
            clock=game.clock,
            paused=game.waits_for,
            arrived=arrived,
        )
        self._summary = game, ahead, summary
        return summary

    def view(self) -> Json:
        return (self._view_ahead or self._ahead.view()) if self._ahead else self._frames.view

    async def begin(self) -> None:
        async with self.lock:
            await self._begin()

    async def resume(self) -> None:
        async with self.lock:
            if self.game.paused in ("restart", "storage") and not self.is_finished:
                await self.commit(replace(self.game, paused=""))

    async def _follow_room(self, old: TurnState) -> None:
        if old.clock and old.held != self.game.held and not self.is_finished:
            # This stops or starts the clock. The host's Resume also ends a restart's pause.
            await self.commit(replace(self.game, paused=""))
        else:
            await self.publish()

    def bot_turn(self, seat: int) -> Any:
        latest, game = self._ahead or self.game, self.game
        is_stopped = game.held or game.forfeit or game.paused in ("bot", "rules")
        return latest.state if latest.actor == seat and not is_stopped else None

    def stored_log(self) -> list[Entry]:
        return list(self.log)

    def bot_history(self) -> list[str]:
        steps = self._steps_saving + self._steps_ahead
        unsaved = [step.entry for step in steps if step.seq > len(self.log)]
        return [entry.action for entry in self.log + unsaved]

    async def play_ahead(self, seat: int, action: str, thought: Decision | None) -> bool:
        if self.game.room_id and self.game.has_rivals:  # It would advise a classmate.
            thought = None
        before = self._ahead or self.game

        def play() -> tuple[TurnState, list[Step], Json | None]:
            with before.descriptor.guarded():
                after, steps = before.after(action, thought)
                return after, steps, None if before.descriptor.is_quick else after.view()

        try:
            after, steps, view = await self._compute(play)
        except Refusal as refusal:
            if refusal.code != "rules":
                raise
            async with self.lock:  # The game's file is at fault, and not the bot.
                with contextlib.suppress(Refusal):
                    await self.save_pending()
                await self.halt("rules")
            return False
        now = self._ahead or self.game
        # Meanwhile the game may have ended, or gone back to what is stored.
        if now.seq == before.seq and now.state is before.state and not self.game.forfeit:
            self._ahead, self._view_ahead = after, view
            self._steps_ahead += steps
        return False

    async def save_pending(self) -> None:
        """The bots play on meanwhile."""
        steps, ahead, self._steps_ahead = self._steps_ahead, self._ahead, []
        if ahead is None:
            return
        self._steps_saving = steps
        try:
            if not self.is_finished:
                await self.commit(self._unpaused(self.game.following(ahead)), steps)
        finally:
            self._steps_saving = []
            if self.game.seq != ahead.seq or self._ahead is ahead:
                self._ahead, self._steps_ahead = None, []


TurnSession.cache = SessionCache(
    TurnSession.open, most=MAX_LOADED_GAMES, is_busy=TurnSession.has_running_clock
)
