"""An agent in a watched game, and its share of the machine."""

import functools
import secrets
import time
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple
from weakref import WeakKeyDictionary

import msgspec

from agents.core import Budget, Decision
from agents.pacman.parameters import Parameters
from games.core import Json
from playground.live.commands import command_value
from playground.live.descriptor import GameDescriptor
from playground.live.state import Player
from playground.realtime.thinking import Priority, pool

if TYPE_CHECKING:
    from agents.pacman.lesson import Lesson
    from games.pacman.state import State

TICK_SECONDS = 0.04
MAX_MILLISECONDS = 30.0
"""The rest of a tick is for saving, sending, and the scheduler's delays."""

LessonStep = Literal["next", "many", "afresh"]

_SEARCH_SHARE = 0.6  # of the thinking threads' time, for all searches together
_RECENT_SECONDS = 0.25
_MANY_SIMULATIONS = 50

_Milliseconds = Annotated[float, msgspec.Meta(ge=0.1, le=MAX_MILLISECONDS)]

_searched_at: WeakKeyDictionary["WatchedAgent", float] = WeakKeyDictionary()


class Search(NamedTuple):
    """The settings of the tree search that a host may change."""

    milliseconds: float = MAX_MILLISECONDS
    parameters: Parameters = Parameters()

    def changed(self, changes: Json) -> "Search":
        """Raises InputError."""
        wanted = changes.pop("milliseconds", self.milliseconds)
        milliseconds = command_value("milliseconds", wanted, _Milliseconds)
        return Search(milliseconds, self.parameters.changed(changes))

    def as_json(self) -> Json:
        return msgspec.structs.asdict(self.parameters) | {"milliseconds": self.milliseconds}


class WatchedAgent:
    def __init__(self, descriptor: GameDescriptor, player: Player, settings: Search) -> None:
        from agents.pacman.mcts import TreeSearch

        self.title = descriptor.name_in_frames(player, 0)
        self._agent = descriptor.make_agent(player.agent, secrets.randbits(32))
        self._search = self._agent if isinstance(self._agent, TreeSearch) else None
        self.searches = self._search is not None
        self.report: Json | None = None
        self._explanation: Json | None = None
        self._lesson: Lesson | None = None
        self._moves = self._late_moves = 0
        self._configure(settings)

    async def retune(self, settings: Search, state: "State") -> None:
        self._configure(settings)
        if self._explanation:
            await self.explain(state, "next")

    def _configure(self, settings: Search) -> None:
        self._settings = settings
        self._decided: tuple[State, Decision] | None = None
        if self._search:
            self._search.configure(settings.parameters)
        if self._lesson:
            self._lesson.configure(settings.parameters)

    def thinking(self, state: "State | None", is_paused: bool) -> Json:
        """A whole frame's fields about the search. `state` is None once the game is over."""
        is_current = state is not None and self.action_in(state) is not None
        return {
            "search": self.report if is_current else None,
            "lesson": self._explanation if is_current and is_paused else None,
            "tuning": self._settings.as_json(),
            "moves": self._moves,
            "late_moves": self._late_moves,
        }

    def count_move(self, due_at: float) -> None:
        self._moves += 1
        self._late_moves += time.monotonic() - due_at > TICK_SECONDS

    def show_stage(self, stage: int) -> None:
        if self._explanation:
            self._explanation["stage"] = stage

    def action_in(self, state: "State") -> str | None:
        """None unless the agent has decided in this very state, so no move is ever repeated."""
        return self._decided[1].action if self._decided and self._decided[0] is state else None

    async def think(self, state: "State", due_at: float) -> None:
        """Think until `due_at` plus the budget, so that a late start does not make a late move."""
        if self._lesson and self._lesson.state is not state:
            self._lesson = self._explanation = None
        if not self._search:
            self._decided = state, self._agent.decide(state, Budget())
            return
        now = _searched_at[self] = time.monotonic()
        sharing = sum(now - then < _RECENT_SECONDS for then in _searched_at.values())
        share = _SEARCH_SHARE * pool.threads * TICK_SECONDS / sharing
        seconds = min(self._settings.milliseconds / 1000, share)
        work = functools.partial(self._search_in, state, seconds, due_at + MAX_MILLISECONDS / 1000)
        decision, picture = await pool.run(Priority.WATCHED, work)
        self._decided = state, decision
        self.report = picture | {
            "tick": state.tick,
            "simulations": decision.positions,
            "milliseconds": round(1000 * decision.seconds, 1),
            "shared": seconds < self._settings.milliseconds / 1000,
            "options": [
                {
                    "action": each.action,
                    **{name: round(value, 3) for name, value in each.details.items()},
                }
                for each in decision.candidates
            ],
        }

    async def explain(self, state: "State", step: LessonStep | None) -> None:
        """None ends the lesson."""
        if step is None:
            self._lesson = self._explanation = None
        else:
            work = functools.partial(self._explain, state, step)
            self._explanation = await pool.run(Priority.HINT, work)

    def _search_in(self, state: "State", seconds: float, deadline: float) -> tuple[Decision, Json]:
        from agents.pacman.lesson import tree_picture
        from games.pacman.tables import tables_of

        assert self._search
        budget = Budget(seconds=max(0.0, min(seconds, deadline - time.monotonic())))
        decision = self._search.decide(state, budget)
        return decision, tree_picture(self._search.search, tables_of(state.layout))

    def _explain(self, state: "State", step: LessonStep) -> Json:
        from agents.pacman.lesson import Lesson

        assert self._search
        self._lesson = self._lesson or Lesson(self._search, state)
        if step == "afresh":
            self._lesson.forget()
        elif step == "many":
            self._lesson.simulate(_MANY_SIMULATIONS)
        return self._lesson.explain_next() | {"id": secrets.token_hex(4), "stage": 0}
