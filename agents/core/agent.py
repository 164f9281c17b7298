"""An agent answers a state with an action and the thinking behind it.

Bots import this too, on Python 3.9 and in a browser.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Protocol

from games.core import Json


@dataclass(frozen=True)
class Budget:
    """Limits on one decision. None leaves the choice to the agent.

    One ply evaluates each legal move once. `seconds` is a ceiling that an agent meets by
    searching less; without it, a decision depends only on the agent's seed and the states it saw.
    `simulations` limits a Monte-Carlo tree search.
    """

    plies: int | None = None
    seconds: float | None = None
    simulations: int | None = None


@dataclass(frozen=True)
class Candidate:
    """An action that was considered, valued for the acting seat at `depth` plies."""

    action: str
    value: float
    depth: int = 1
    details: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Decision:
    """The chosen action, the candidates from best to worst, and what the search cost."""

    action: str
    candidates: tuple[Candidate, ...] = ()
    depth: int = 0
    positions: int = 0
    seconds: float = 0.0
    details: Json = field(default_factory=dict)


class Agent(Protocol):
    """One player. An instance may keep scratch space, so only one thread uses it at a time."""

    def decide(self, state: Any, budget: Budget) -> Decision:
        """Choose for the seat that acts in `state`.

        Once the game is over, raise InputError or answer anything, which the rules will refuse.
        """
