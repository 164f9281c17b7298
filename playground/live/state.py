"""A game in progress as an immutable value. Changing it here commits nothing."""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from django.utils.translation import gettext as _

from agents.core import Decision
from games.core import CHANCE, Entry, IllegalAction, Json, Outcome, Seed, TurnGame
from games.core.record import Forfeit, final_outcome
from games.core.replay import draw
from playground.live.clock import Clock
from playground.live.kinds import GameKind, Kind
from playground.live.models import Status

MAX_AGENT_STEPS = 400_000
"""A strong agent never loses on a large board, and a stored log must stay quick to replay."""

# A long game repeats few entries, so sharing them keeps its log to a pointer a step.
shared_entry = functools.lru_cache(maxsize=4096)(Entry)


@dataclass(frozen=True, slots=True)
class Player:
    """Who holds a seat. The fields are those of the stored Seat."""

    visitor_id: str | None = None
    agent: str = ""
    name: str = ""
    stand_in: str = ""
    allows_hints: bool = False
    wants_rematch: bool = False
    program: bool = False

    @property
    def is_open(self) -> bool:
        return self.visitor_id is None and not self.agent

    @property
    def acting_agent(self) -> str:
        return self.agent or self.stand_in

    def title(self, kind: Kind, seat: int) -> str:
        if self.agent:
            return kind.agent_title(self.agent)
        return self.name or _("Player %d") % (seat + 1)


class Step(NamedTuple):
    """A log entry with the states around it, and the thinking behind it if an agent chose."""

    seq: int
    entry: Entry
    before: Any
    after: Any
    thought: Decision | None = None


@dataclass(frozen=True, slots=True)
class GameState:
    id: str
    kind: GameKind
    rules: TurnGame[Any]
    settings: Json
    seed: Seed
    host: str
    players: tuple[Player, ...]
    state: Any
    seq: int = 0
    practice: bool = False
    clock: Clock | None = None
    paused: str = ""
    pace: float = 0.0
    forfeit: Forfeit | None = None
    rematch_id: str | None = None
    command_keys: tuple[str, ...] = ()
    room_id: str = ""
    sealed: bool = False
    held: bool = False
    limits: Json | None = None

    @property
    def outcome(self) -> Outcome | None:
        return final_outcome(self.rules, self.state, self.forfeit)

    @property
    def scores(self) -> tuple[int, ...]:
        outcome = self.forfeit and self.outcome
        return outcome.scores if outcome else self.rules.scores(self.state)

    @property
    def awaits_players(self) -> bool:
        """Whether all seats are taken, but the clocks have not started."""
        return bool(self.clock and not self.clock.started and self.status == Status.PLAYING)

    @property
    def waits_for(self) -> str:
        """Why the game stands, apart from its room's pause; empty if it does not."""
        return self.paused or ("arriving" if self.awaits_players else "")

    @property
    def status(self) -> Status:
        if self.forfeit or self.rules.actor(self.state) is None:
            return Status.FINISHED
        return Status.WAITING if any(player.is_open for player in self.players) else Status.PLAYING

    @property
    def actor(self) -> int | None:
        return self.rules.actor(self.state) if self.status == Status.PLAYING else None

    @property
    def acting_agent(self) -> str:
        actor = self.actor
        return "" if actor is None or actor == CHANCE else self.players[actor].acting_agent

    @property
    def agents_only(self) -> bool:
        return all(player.acting_agent for player in self.players)

    @property
    def has_program(self) -> bool:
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

    @property
    def revealed_seed(self) -> str | None:
        return self.seed.hex if self.status == Status.FINISHED and not self.sealed else None

    def seats_of(self, visitor: str | None) -> list[int]:
        holders = enumerate(player.visitor_id for player in self.players)
        return [seat for seat, holder in holders if visitor and holder == visitor]

    def seats_by_hand(self, visitor: str | None) -> list[int]:
        """The visitor's seats, but for those that their bot plays."""
        return [seat for seat in self.seats_of(visitor) if not self.players[seat].program]

    def with_players(self, seats: list[int], **changes: Any) -> Self:
        players = tuple(
            replace(player, **changes) if seat in seats else player
            for seat, player in enumerate(self.players)
        )
        return replace(self, players=players)

    def following(self, ahead: Self) -> Self:
        """With the play of a copy that went ahead, while this one may have taken commands."""
        return replace(
            self, state=ahead.state, seq=ahead.seq, forfeit=self.forfeit or ahead.forfeit
        )

    def after(self, action: str | None, thought: Decision | None = None) -> tuple[Self, list[Step]]:
        """Take the acting seat's action, if one is given, and then chance's turns."""
        state, steps = self.state, list[Step]()
        while (actor := self.rules.actor(state)) is not None:
            if actor == CHANCE:
                entry, why = shared_entry(CHANCE, draw(self.rules, state, self.seed)), None
            elif action is not None and not steps:
                entry, why = shared_entry(actor, action), thought
            else:
                break
            before, state = state, self.rules.apply(state, entry.action)
            steps.append(Step(self.seq + len(steps) + 1, entry, before, state, why))
        practice = self.practice or (action is not None and self.kind.makes_practice(action))
        after = replace(self, state=state, seq=self.seq + len(steps), practice=practice)
        if self.limits and actor is not None and self.kind.is_at_limit(state, self.limits):
            after = replace(after, forfeit=Forfeit(actor, "time"))
        return after, steps

    def after_all(self, actions: Sequence[str]) -> tuple[Self, list[Step]]:
        """Take the first action, and each later one that the same seat may take by then."""
        sitting, steps = self.after(actions[0])
        for action in actions[1:]:
            if sitting.actor == self.actor:
                with contextlib.suppress(IllegalAction):
                    sitting, more = sitting.after(action)
                    steps += more
        return sitting, steps
