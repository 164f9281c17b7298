"""What a state is worth to a seat: -1 to 1 in a game for two, and the score in a game for one."""

from collections.abc import Callable
from typing import Any

from games.core import TurnGame

Evaluation = Callable[[Any], float]
"""Guesses how an unfinished game stands for seat 0: any number, and 0 if it is even.

In a game for one, it guesses the final score.
"""

WIN = 1.0


def final_value(game: TurnGame[Any], state: Any, seat: int) -> float:
    outcome = game.outcome(state)
    assert outcome is not None
    if game.seats == 1:
        return outcome.scores[0]
    return 0.0 if outcome.winner is None else WIN if outcome.winner == seat else -WIN


def guessed_value(game: TurnGame[Any], evaluate: Evaluation | None, state: Any, seat: int) -> float:
    """By the scores so far, if there is no evaluation. No guess is worth as much as a win."""
    if evaluate:
        lead = max(-1e12, min(float(evaluate(state)), 1e12))
    else:
        scores = game.scores(state)
        lead = scores[0] - sum(scores[1:])
    if game.seats == 1:
        return lead
    return 0.99 * (-lead if seat else lead) / (1 + abs(lead))
