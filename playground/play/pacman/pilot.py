"""An agent in a watched game, and its share of the machine."""

import functools
import secrets
import time
from typing import TYPE_CHECKING, Literal
from weakref import WeakKeyDictionary

from agents.core import Budget, Decision
from agents.pacman.parameters import Parameters
from games.core import Json
from playground.play.pacman.kind import KIND
from playground.play.pacman.models import Tuning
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

_searched_at: WeakKeyDictionary["Pilot", float] = WeakKeyDictionary()


class Pilot:
    def __init__(self, name: str, tuning: Tuning | None) -> None:
        from agents.pacman.mcts import TreeSearch

        self._agent = KIND.make_agent(name, secrets.randbits(32))
        self._search = self._agent if isinstance(self._agent, TreeSearch) else None
        self.searches = self._search is not None
        self.report: Json | None = None
        self.explanation: Json | None = None
        self._lesson: Lesson | None = None
        self.tune(
            tuning.milliseconds if tuning else MAX_MILLISECONDS,
            Parameters().changed(tuning.parameters if tuning else {}),
        )

    def tune(self, milliseconds: float, parameters: Parameters) -> None:
        self.milliseconds, self.parameters = milliseconds, parameters
        self._decided: tuple[State, Decision] | None = None
        if self._search:
            self._search.configure(parameters)
        if self._lesson:
            self._lesson.configure(parameters)

    def action_in(self, state: "State") -> str | None:
        """None unless the agent has decided in this very state, so no move is ever repeated."""
        return self._decided[1].action if self._decided and self._decided[0] is state else None

    async def think(self, state: "State", due_at: float) -> None:
        """Think until `due_at` plus the budget, so that a late start does not make a late move."""
        if self._lesson and self._lesson.state is not state:
            self._lesson = self.explanation = None
        if not self._search:
            self._decided = state, self._agent.decide(state, Budget())
            return
        now = _searched_at[self] = time.monotonic()
        sharing = sum(now - then < _RECENT_SECONDS for then in _searched_at.values())
        share = _SEARCH_SHARE * pool.threads * TICK_SECONDS / sharing
        seconds = min(self.milliseconds / 1000, share)
        work = functools.partial(self._search_in, state, seconds, due_at + MAX_MILLISECONDS / 1000)
        decision, picture = await pool.run(Priority.WATCHED, work)
        self._decided = state, decision
        self.report = picture | {
            "tick": state.tick,
            "simulations": decision.positions,
            "milliseconds": round(1000 * decision.seconds, 1),
            "shared": seconds < self.milliseconds / 1000,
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
            self._lesson = self.explanation = None
        else:
            work = functools.partial(self._explain, state, step)
            self.explanation = await pool.run(Priority.HINT, work)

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
