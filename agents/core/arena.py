"""Plays agents against each other, and says how sure the result is."""

import math
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agents.core.agent import Agent, Budget
from games.core import Outcome, Seed, TurnGame, resolve_chance


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean with the half-width of its 95% confidence interval; None for a single value."""

    mean: float
    margin: float | None
    count: int

    def __format__(self, spec: str) -> str:
        margin = "" if self.margin is None else f" ± {self.margin:{spec.lstrip('+')}}"
        return f"{self.mean:{spec}}{margin}"


def estimate(values: Sequence[float]) -> Estimate:
    count = len(values)
    margin = 1.96 * statistics.stdev(values) / math.sqrt(count) if count > 1 else None
    return Estimate(statistics.fmean(values), margin, count)


def play_out(
    game: TurnGame[Any],
    settings: Mapping[str, Any],
    agents: Sequence[Agent],
    seed: Seed,
    budget: Budget | None = None,
) -> Any:
    """Play one game, with an agent in each seat, and return its last state."""
    budget = budget or Budget()
    state, _ = resolve_chance(game, game.start(settings), seed)
    while (seat := game.actor(state)) is not None:
        state = game.apply(state, agents[seat].decide(state, budget).action)
        state, _ = resolve_chance(game, state, seed)
    return state


def duel(
    game: TurnGame[Any],
    settings: Mapping[str, Any],
    agents: tuple[Agent, Agent],
    seed: Seed,
    games: int,
) -> Iterator[Outcome]:
    """Yield each game's outcome with the first agent as seat 0.

    Games come in pairs on one seed with the seats changed, which cancels part of the luck.
    In a one-player game, each agent plays every seed and the higher score wins.
    """
    for number in range(games):
        if game.seats == 1:
            first, second = (
                _outcome(game, settings, [agent], seed.child(number)).scores[0] for agent in agents
            )
            yield Outcome((first, second), None if first == second else int(second > first))
        elif number % 2 == 0:
            yield _outcome(game, settings, agents, seed.child(number // 2))
        else:
            swapped = _outcome(game, settings, agents[::-1], seed.child(number // 2))
            winner = None if swapped.winner is None else 1 - swapped.winner
            yield Outcome(swapped.scores[::-1], winner)


def _outcome(
    game: TurnGame[Any], settings: Mapping[str, Any], agents: Sequence[Agent], seed: Seed
) -> Outcome:
    outcome = game.outcome(play_out(game, settings, agents, seed))
    assert outcome is not None
    return outcome
