"""A game of turns as an immutable value. A move gives a new one, and stores nothing."""

import contextlib
import functools
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, Self

from msgspec.structs import replace

from agents.core import Decision
from games.core import CHANCE, Entry, IllegalAction, Json, Outcome, Seed, TurnGame
from games.core.record import Forfeit, forfeit_outcome
from games.core.replay import draw
from playground.live.clock import Clock
from playground.live.descriptor import TurnDescriptor
from playground.live.digests import extended
from playground.live.models import Status
from playground.live.state import GameState, Step
from playground.live.store import shared_entry

MAX_AGENT_STEPS = 400_000
"""A strong agent never loses on a large board, and a stored log must stay quick to replay."""


class Standing(NamedTuple):
    """What the rules say of a state. It is kept, so that the event loop need not ask them."""

    actor: int | None
    scores: tuple[int, ...]
    outcome: Outcome | None


def standing_of(rules: TurnGame[Any], state: Any) -> Standing:
    actor = rules.actor(state)
    return Standing(actor, rules.scores(state), rules.outcome(state) if actor is None else None)


class TurnState(GameState, frozen=True, kw_only=True, dict=True):
    """`status` and `actor` are cached, since a move asks for them a dozen times."""

    descriptor: TurnDescriptor
    rules: TurnGame[Any]
    settings: Json
    seed: Seed
    state: Any
    """The rules' own state."""
    standing: Standing
    seq: int = 0
    """The number of steps in the log."""
    last: Entry | None = None
    digest: str = ""
    clock: Clock | None = None
    rematch_id: str | None = None
    limits: Json | None = None
    """Set by a room: the most `moves`, the `tile` that ends it, the least `seconds` a move."""
    steps_granted: int = 0
    """The actions that agents may take although the game is paused. This is not stored."""

    @property
    def outcome(self) -> Outcome | None:
        if self.forfeit:
            return forfeit_outcome(self.rules, self.state, self.standing.scores, self.forfeit)
        return self.standing.outcome

    @property
    def scores(self) -> tuple[int, ...]:
        outcome = self.forfeit and self.outcome
        return outcome.scores if outcome else self.standing.scores

    @property
    def awaits_players(self) -> bool:
        """Whether all seats are taken, but the clocks have not started."""
        return bool(self.clock and not self.clock.started and self.status == Status.PLAYING)

    @property
    def waits_for(self) -> str:
        """Why the game stands, apart from its room's pause; empty if it does not."""
        return self.paused or ("arriving" if self.awaits_players else "")

    @functools.cached_property
    def status(self) -> Status:
        if self.forfeit or self.standing.actor is None:
            return Status.FINISHED
        return Status.WAITING if any(player.is_open for player in self.players) else Status.PLAYING

    @functools.cached_property
    def actor(self) -> int | None:
        return self.standing.actor if self.status == Status.PLAYING else None

    @property
    def acting_agent(self) -> str:
        actor = self.actor
        return "" if actor is None or actor == CHANCE else self.players[actor].acting_agent

    @property
    def agents_only(self) -> bool:
        return all(player.acting_agent for player in self.players)

    @property
    def has_bot(self) -> bool:
        return any(player.program for player in self.players)

    @property
    def has_rivals(self) -> bool:
        """Whether different people play, or will once the open seat is taken."""
        return len({player.visitor_id for player in self.players if not player.agent}) > 1

    @property
    def gives_hints(self) -> bool:
        if self.sealed:
            return False
        agreed = all(player.allows_hints for player in self.players if not player.agent)
        return agreed or not self.has_rivals or self.status == Status.FINISHED

    def present_seats(self, visitors: Collection[str | None]) -> set[int]:
        """Those of these visitors, of agents and of bots."""
        return {
            seat
            for seat, player in enumerate(self.players)
            if player.agent or player.program or (player.visitor_id or "") in visitors
        }

    def awaits_return(self, visitors: Collection[str | None]) -> bool:
        """Whether a room's game was interrupted and lacks a player. Only its host may resume it."""
        is_interrupted = bool(self.room_id) and self.paused == "restart"
        return is_interrupted and len(self.present_seats(visitors)) < len(self.players)

    def following(self, ahead: Self) -> Self:
        """This game with the moves of `ahead`, keeping what commands changed meanwhile."""
        names = "state", "standing", "seq", "last", "digest"
        moved = {name: getattr(ahead, name) for name in names}
        return replace(self, forfeit=self.forfeit or ahead.forfeit, **moved)

    def view(self) -> Json:
        return self.descriptor.view(self.rules, self.state, self.last, self.seq)

    def after(self, action: str | None, thought: Decision | None = None) -> tuple[Self, list[Step]]:
        """Take the acting seat's action, if one is given, and then chance's turns."""
        with self.descriptor.guarded():
            return self._after(action, thought)

    def _after(self, action: str | None, thought: Decision | None) -> tuple[Self, list[Step]]:
        state, steps, digest = self.state, list[Step](), self.digest
        while (actor := self.rules.actor(state)) is not None:
            if actor == CHANCE:
                entry, why = shared_entry(CHANCE, draw(self.rules, state, self.seed)), None
            elif action is not None and not steps:
                entry, why = shared_entry(actor, action), thought
            else:
                break
            before, state = state, self.rules.apply(state, entry.action)
            steps.append(Step(self.seq + len(steps) + 1, entry, before, state, why))
            digest = extended(digest, self.descriptor.position(state))
        practice = self.practice or (action is not None and self.descriptor.makes_practice(action))
        last, seq = steps[-1].entry if steps else self.last, self.seq + len(steps)
        moved = {"state": state, "standing": standing_of(self.rules, state), "digest": digest}
        after = replace(self, seq=seq, last=last, practice=practice, **moved)
        if (
            self.limits
            and actor is not None
            and self.descriptor.has_reached(self.limits, state, seq)
        ):
            after = replace(after, forfeit=Forfeit(actor, "time"))
        return after, steps

    def after_all(self, actions: Sequence[str]) -> tuple[Self, list[Step]]:
        """Take the first action, and each later one that the same seat may take by then."""
        game, steps = self.after(actions[0])
        for action in actions[1:]:
            if game.actor == self.actor:
                with contextlib.suppress(IllegalAction):
                    game, more = game.after(action)
                    steps += more
        return game, steps
