"""The session of a game of Pac-Man. The clock moves it, a tick at a time."""

import asyncio
import contextlib
import math
import time
from collections.abc import Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self

import msgspec
from msgspec.structs import replace

from agents.core import Decision
from games.core import Json, MalformedAction, Seed, get_tick_game
from games.core.errors import quoted
from games.core.record import Forfeit, final_outcome
from games.core.ticks import replay_ticks
from games.pacman.layout import INPUTS
from playground.common.errors import Refusal
from playground.common.metrics import TICK_LAG
from playground.live.commands import command_value, unknown_command
from playground.live.control import ControlledSession, GameSummary
from playground.live.descriptor import get_descriptor
from playground.live.state import Step
from playground.play.pacman import store
from playground.play.pacman.agent import TICK_SECONDS, LessonStep, WatchedAgent
from playground.play.pacman.store import PacmanState
from playground.play.pacman.timeline import NO_WISH, REWIND_TICKS, Timeline
from playground.realtime.cache import SessionCache
from playground.realtime.database import commit_soon, in_database_thread
from playground.realtime.hub import Viewer
from playground.realtime.sockets import Ack, Command, Count, Message
from playground.visitors.identity import clean_name

MAX_LOADED_GAMES = 400

Phase = Literal["ready", "playing", "dying", "cleared"]

_PHASE_TICKS = {"ready": 35, "playing": 0, "dying": 45, "cleared": 45}
_SAVE_TICKS = 15  # With the rewind window, a crash loses at most a second.
_WHOLE_FRAME_TICKS = 24
_TREE_TICKS = 3
_CONFIRM_TICKS = 3  # As in static/play/pacman/controls.js.
_ON_SCREEN_TICKS = 6
"""How far a Steer may reach back behind the newest tick that has arrived.

A page draws a little late, and lets a player take a corner that she has just passed.
"""
_SILENT_TICKS = 25
"""The game pauses once this many have not arrived."""
_FROZEN_TICKS = 15
"""It pauses too once this many have arrived, and the page has not confirmed them."""
_CATCH_UP_SECONDS = 0.2
"""Ticks that are later than this are not made up for."""
_GRID_SECONDS = TICK_SECONDS / 4
"""People's ticks fall on multiples of this, so the server wakes once for many games."""

_Pace = Annotated[float, msgspec.Meta(ge=TICK_SECONDS, le=1)]
_Stage = Annotated[int, msgspec.Meta(ge=0, le=200)]


class Steer(Message):
    epoch: Count
    number: Count
    tick: Count
    direction: Literal["N", "E", "S", "W"]


class Seen(Message):
    epoch: Count
    tick: Count


class Receipt(NamedTuple):
    """Goes out as a ping ahead of a tick's frame, and comes back once that frame has arrived."""

    epoch: int
    tick: int
    is_dying: bool


class PacmanSession(ControlledSession[PacmanState]):
    decoder = msgspec.json.Decoder(Steer | Seen | Command | Ack)
    needs_kernels_of = "pacman"

    def __init__(self, stored: store.Stored) -> None:
        """This replays the game, which blocks."""
        row, game, log = stored
        [player], descriptor = game.players, get_descriptor(row.kind)
        self._is_by_hand = not (player.agent or player.program)
        # A person goes on when they are ready.
        is_paused = self._is_by_hand or game.paused == "host"
        super().__init__(replace(game, paused="host" if is_paused else ""))
        self._seed, rules = Seed.from_text(row.seed), get_tick_game(row.kind, row.rules_version)
        state, _ticks = replay_ticks(rules, row.settings, log, self._seed)
        self.timeline = Timeline(rules, self._seed, state)
        self._agent = WatchedAgent(descriptor, player, game.search) if player.agent else None
        self._player: Viewer | None = None  # the tab that steers
        self._weighed: dict[str, float] = {}  # by a bot, for its latest tick
        self._tick_at = 0.0
        self._epoch = self._published_epoch = self._steered = 0
        self._phase: Phase = "playing"
        self._enter_phase("playing" if game.is_finished else "ready")

    @classmethod
    async def load(cls, game_id: str) -> Self:
        return await asyncio.to_thread(cls, await in_database_thread(store.read, game_id))

    @property
    def is_finished(self) -> bool:
        return self.game.is_finished or self.game.forfeit is not None

    @property
    def _is_moving(self) -> bool:
        """Whether ticks come by the clock, given viewers. A bot's game ticks with each answer."""
        game = self.game
        return not (game.paused or game.held or game.players[0].program or self.is_finished)

    def _enter_phase(self, phase: Phase) -> None:
        """A new epoch tells pages to forget the ticks that they hold."""
        if self._phase in ("dying", "cleared"):
            self.timeline.wish = NO_WISH  # A key pressed in panic is not for the next life.
        self._phase, self._resting = phase, _PHASE_TICKS[phase]
        self._epoch += 1
        self._seen = self.timeline.now  # what the page says that it has
        self._delivered = self._seen  # what its browser is known to have

    # Ticks

    def _next_move_at(self) -> float | None:
        if self.hub.viewers and self._is_moving:
            return self._tick_at
        self._tick_at = 0  # When the game goes on, its first tick is due at once.
        return None

    async def _advance(self) -> None:
        async with self.lock:
            if self._next_move_at() is None:
                return
            now = time.monotonic()
            due_at = self._tick_at
            if due_at:
                TICK_LAG.observe(max(0, now - due_at))
            if not due_at or now - due_at > _CATCH_UP_SECONDS:
                # Searches that started together would wait for each other's threads.
                due_at = now if self._agent else math.ceil(now / _GRID_SECONDS) * _GRID_SECONDS
            try:
                await self.tick(due_at)
            finally:
                self._tick_at = due_at + (TICK_SECONDS if self._resting else self.game.pace)

    async def tick(self, due_at: float) -> None:
        if self._resting:
            self._resting -= 1
            if self._resting:
                return
            self._enter_phase("playing" if self._phase == "ready" else "ready")
            await self._think(due_at)
        elif self._agent:
            self._play_decision(self._agent)
            await self._save_ending()
            await self._think(due_at)
            self._agent.count_move(due_at)
        else:
            await self._move_person()
        await self._publish_tick()
        if len(self.timeline.unsaved) >= _SAVE_TICKS:  # The frame need not wait for the disk.
            await self.save(self.game)

    async def _move_person(self) -> None:
        """Only what has reached the player's browser counts, so nobody dies in a dropout."""
        timeline, delivered = self.timeline, self._delivered
        if timeline.now - delivered >= _SILENT_TICKS or delivered - self._seen >= _FROZEN_TICKS:
            timeline.settle(delivered)
            timeline.drop_unsettled()
            await self.save(replace(self.game, paused="connection"))
            return
        timeline.advance()
        has_cleared = timeline.has_unsettled_ending and not timeline.is_dying
        timeline.settle(
            timeline.now if has_cleared else min(timeline.now - REWIND_TICKS, delivered)
        )
        await self._save_ending()

    def _play_decision(self, agent: WatchedAgent) -> None:
        if action := agent.action_in(self.timeline.state):
            self.timeline.play(action)

    async def _think(self, due_at: float) -> None:
        """Have the agent decide in the state that is about to be shown."""
        agent, state = self._agent, self.timeline.state
        if not agent or self._resting or self.is_finished or agent.action_in(state):
            return
        try:
            await agent.think(state, due_at)
        except Exception:
            await self.save_pending()
            await self._halt_for_agent()

    # The player's messages

    async def handle(self, viewer: Viewer, message: Steer | Seen) -> None:
        if isinstance(message, Steer):
            await self._steer(viewer, message)
        elif viewer is self._player and message.epoch == self._epoch:
            self._seen = max(self._seen, min(message.tick, self.timeline.now))
            self._delivered = max(self._delivered, self._seen)

    async def _steer(self, viewer: Viewer, steer: Steer) -> None:
        async with self.lock:
            self._require_playing(viewer)
            if self.is_finished or steer.number <= self._steered:
                return
            self._steered = steer.number
            tick = steer.tick if steer.epoch == self._epoch else self.timeline.now
            self.timeline.steer(max(tick, self._delivered - _ON_SCREEN_TICKS), steer.direction)
            # Show what this has changed, without waiting for the next tick.
            if self._is_moving and not self._resting and self._epoch == self._published_epoch:
                await self._ask_for_receipt()
                await self.hub.publish({"partial": True, **self._progress()}, viewer)

    async def pong(self, viewer: Viewer, token: str) -> None:
        """The frame that followed a ping has reached the browser.

        If it gave a death away, the death becomes final: a later Steer could be a reaction to it.
        """
        try:
            receipt = msgspec.json.decode(token, type=Receipt)
        except msgspec.DecodeError:
            return
        async with self.lock:
            if receipt.epoch != self._epoch or not self._is_moving:
                return
            self._delivered = max(self._delivered, min(receipt.tick, self.timeline.now))
            if receipt.is_dying and self.timeline.is_dying:
                self.timeline.settle(self.timeline.now)
                with contextlib.suppress(Refusal):  # The frame says that storage has failed.
                    await self.commit(self.game)

    async def _welcome(self, viewer: Viewer) -> None:
        if self._is_moving and self.is_playing(viewer):
            await self.commit(replace(self.game, paused="connection"))
        elif self.game.paused:
            self._enter_phase("playing")
            await self._think(time.monotonic())
            await self.publish()
        else:
            await self.publish(only=viewer)

    async def _player_left(self) -> None:
        if self._is_moving:
            await self.commit(replace(self.game, paused="connection"))
        else:
            await self.publish()

    # Commands

    async def _after_command(self, viewer: Viewer, name: str, value: Any) -> PacmanState:
        game, agent = self.game, self._agent
        if viewer.visitor != game.host:
            raise Refusal("spectator")
        if name == "claim":
            takes_over = self._is_by_hand and self._is_moving and not self.is_playing(viewer)
            return replace(game, paused="connection") if takes_over else game
        if name == "name":
            return self._renamed(command_value(name, value, str))
        if self.is_finished:
            raise Refusal("finished")
        if game.held and name == "resume":
            raise Refusal("held")
        if not agent and not (name == "resume" and game.paused == "bot"):
            self._require_playing(viewer)
        if name in ("pause", "resume"):
            return replace(game, paused="host" if name == "pause" else "")
        if name == "leave":
            return replace(game, forfeit=Forfeit(0, "left"))
        if agent:
            return await self._after_agent_command(agent, name, value)
        raise unknown_command(name)

    async def _after_agent_command(self, agent: WatchedAgent, name: str, value: Any) -> PacmanState:
        game = self.game
        match name:
            case "step":
                self._enter_phase("playing")
                self._play_decision(agent)
                return replace(game, paused="host")
            case "pace":
                return replace(game, pace=command_value(name, value, _Pace))
            case "tune" if agent.searches:
                return replace(game, search=game.search.changed(command_value(name, value, Json)))
            case "explain" if agent.searches:
                step = command_value(name, value, LessonStep | None)
                if not (game.paused and agent.action_in(self.timeline.state)):
                    raise Refusal("forbidden", "Pause the game first.")
                await agent.explain(self.timeline.state, step)
                return game
            case "stage" if agent.searches:
                agent.show_stage(command_value(name, value, _Stage))
                return game
        raise unknown_command(name)

    def _renamed(self, typed: str) -> PacmanState:
        if self._agent:
            raise Refusal("forbidden", "An agent keeps its name.")
        if self.game.room_id:
            raise Refusal("forbidden", "In a class, the host changes names.")
        return self.game.with_players([0], name=clean_name(typed))

    # Storing

    async def commit(self, new: PacmanState, steps: Sequence[Step] = ()) -> None:
        await self.save(new)
        if self.game.paused == "host":  # A paused search shows what it would do next.
            await self._think(time.monotonic())
        await self.publish()

    async def _save_ending(self) -> None:
        """Deaths and endings are stored before they show."""
        if self.timeline.has_unsaved_ending:
            await self.save(self.game)

    async def save_pending(self) -> None:
        if self.timeline.unsaved and not self.is_finished:
            await (self.commit if self.game.players[0].program else self.save)(self.game)

    async def _write(self, new: PacmanState, steps: Sequence[Step]) -> PacmanState:
        old, timeline = self.game, self.timeline
        if (
            new.paused or new.forfeit
        ):  # Nothing is taken back, not even a death that was not settled.
            timeline.settle(timeline.now)
        if timeline.settled.is_over:
            new = replace(new, is_finished=True, forfeit=old.forfeit)
        elif new.forfeit:
            new = replace(new, is_finished=True)
        has_ending = timeline.has_unsaved_ending
        await commit_soon(store.write, old, new, timeline.unsaved, timeline.settled)
        timeline.mark_saved()

        if new.players[0].program:
            self._enter_phase("playing")
        elif has_ending and (timeline.settled.is_over or not (new.paused or new.forfeit)):
            self._enter_phase("dying" if timeline.state.has_died else "cleared")
        elif has_ending or (new.paused, new.forfeit) != (old.paused, old.forfeit):
            sets_off = self._is_by_hand and not (new.paused or new.forfeit)
            self._enter_phase("ready" if sets_off else "playing")
        elif new.pace != old.pace:
            self._epoch += 1
        if self._agent and new.search is not old.search:
            await self._agent.retune(new.search, timeline.state)
        return new

    async def halt(self, reason: str) -> None:
        self.timeline.drop_unsaved()
        self._enter_phase("playing")
        await super().halt(reason)

    def _pause_after_recovery(self) -> str:
        return "host" if self._is_by_hand else super()._pause_after_recovery()

    def _retries_saving(self) -> bool:
        return bool(self._agent and self.hub.viewers)

    # Frames

    async def publish(self, only: Viewer | None = None) -> None:
        self._player = next(filter(self.is_playing, self.hub.viewers), None)
        await self._ask_for_receipt()
        await super().publish(only)
        if not only:
            self._published_epoch = self._epoch
            self.timeline.mark_shown()

    async def _publish_tick(self) -> None:
        """Thirty phones share one Wi-Fi, so most ticks' frames leave out what has not changed."""
        now = self.timeline.now
        if self._epoch != self._published_epoch or now % _WHOLE_FRAME_TICKS == 0:
            await self.publish()
            return
        frame = {"partial": True, **self._progress()}
        if self._agent and (now % _TREE_TICKS == 0 or self.game.pace > TICK_SECONDS):
            frame["search"] = self._agent.report
        await self._ask_for_receipt()
        await self.hub.publish(frame)
        self.timeline.mark_shown()

    async def _ask_for_receipt(self) -> None:
        """Ping the player ahead of a frame, to learn when it arrives without trusting their page.

        This is needed while `seen` lags, and during an unsettled death: those frames leave the
        death out, but their missing ticks give it away.
        """
        now, is_dying = self.timeline.now, self.timeline.is_dying
        if self._player and (is_dying or (now - self._delivered > _CONFIRM_TICKS and now % 2 == 0)):
            token = msgspec.json.encode(Receipt(self._epoch, now, is_dying)).decode()
            for tab in tuple(self.hub.viewers):  # The player could look ahead in an older tab.
                if tab.visitor == self._player.visitor:
                    await tab.ping(token)

    def _progress(self) -> Json:
        timeline = self.timeline
        views = list(map(timeline.rules.view, timeline.to_show()))
        weighed = {"weighed": self._weighed} if self.game.players[0].program else {}
        return {"seq": timeline.now, "steered": self._steered, "views": views, **weighed}

    def _frame(self) -> Json:
        game, agent, is_over = self.game, self._agent, self.is_finished
        [player] = game.players
        frame = {
            "status": "finished" if is_over else "playing",
            "phase": self._phase,
            "paused": None if is_over else "class" if game.held else game.paused or None,
            "epoch": self._epoch,
            "pace": game.pace,
            "players": [
                {"name": agent.title if agent else player.name, "agent": player.agent or None}
            ],
            "seed_hash": self._seed.commitment,
            "seed": self._seed.hex if is_over and not game.sealed else None,
            "sealed": game.sealed,
            "practice": game.practice,
            **self._progress(),
            **self._challenge_in_frame(),
        }
        if agent and agent.searches:
            frame |= agent.thinking(None if is_over else self.timeline.state, bool(game.paused))
        return frame

    # For a room and for bots

    def summary(self) -> GameSummary:
        game, state = self.game, self.timeline.to_show()[-1]
        if not self.is_finished:
            paused = "storage" if game.paused == "storage" else ""
            return GameSummary(state.tick, state, (state.score,), 0, None, None, paused=paused)
        outcome = final_outcome(self.timeline.rules, state, game.forfeit)
        return GameSummary(state.tick, state, (state.score,), None, outcome, game.forfeit)

    def view(self) -> Json:
        return self.timeline.rules.view(self.timeline.to_show()[-1])

    async def _follow_room(self, old: PacmanState) -> None:
        game = self.game
        is_interrupted = game.held or game.host != old.host
        if self._is_by_hand and is_interrupted and not (game.paused or self.is_finished):
            with contextlib.suppress(Refusal):  # It stands anyway.
                await self.commit(replace(game, paused="host"))
        else:
            await self.publish()

    def bot_turn(self, seat: int) -> Any:
        state = self.timeline.state
        is_stopped = self.game.held or self.game.paused == "bot"
        return None if self.is_finished or is_stopped or state.is_over else state

    async def play_ahead(self, seat: int, action: str, thought: Decision | None) -> bool:
        """A bot's game takes one tick for each of its answers."""
        if action not in INPUTS:
            raise MalformedAction(
                "a move is one of %(inputs)s, not %(action)s",
                inputs=" ".join(INPUTS),
                action=quoted(action),
            )
        async with self.lock:
            if self.bot_turn(seat) is not None:
                self.timeline.play(action)
                # In a room they would advise a classmate.
                shown = thought.candidates if thought and not self.game.room_id else ()
                self._weighed = {each.action: each.value for each in shown}
            return self.timeline.has_unsaved_ending


PacmanSession.cache = SessionCache(PacmanSession.open, linger_seconds=15, most=MAX_LOADED_GAMES)
