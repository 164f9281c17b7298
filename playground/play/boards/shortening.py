"""Shortens decisions for the way to a phone.

A frame carries up to three decisions, and one on a full Hex board weighs 121 moves.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from agents.core import Agent, Budget, Candidate, Decision
from games.core import Json

LISTED, LISTED_VALUES = 6, 12
_DIGITS = 3


class ShorteningAgent:
    def __init__(self, agent: Agent, shortened: Callable[[Decision], Decision]) -> None:
        self._agent, self._shortened = agent, shortened

    def decide(self, state: Any, budget: Budget) -> Decision:
        return self._shortened(self._agent.decide(state, budget))


def keep_best(decision: Decision) -> Decision:
    """Of a search's candidates, the best and the one played."""
    kept = (
        _rounded(each)
        for rank, each in enumerate(decision.candidates)
        if rank < LISTED_VALUES or each.action == decision.action
    )
    return replace(decision, candidates=tuple(kept))


def shorten(decision: Decision) -> Decision:
    """Keeps the best candidates and the one played, which the thinking panel lists.

    The board draws the rest from `details["others"]`: action, policy in thousandths and Q in
    hundredths.
    """
    if not all("policy" in each.details for each in decision.candidates):
        return decision
    listed, others = [], []
    for rank, each in enumerate(decision.candidates):
        if rank < LISTED or each.action == decision.action:
            listed.append(_rounded(each))
        else:
            policy, q = each.details["policy"], each.details["q"]
            others.append((each.action, round(1000 * policy), round(100 * q)))
    details: Json = {**decision.details, "others": others}
    return replace(decision, candidates=tuple(listed), details=details)


def _rounded(candidate: Candidate) -> Candidate:
    details = {
        name: round(value, _DIGITS) if isinstance(value, float) else value
        for name, value in candidate.details.items()
    }
    return replace(candidate, value=round(candidate.value, _DIGITS), details=details)
