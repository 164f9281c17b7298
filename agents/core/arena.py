"""Plays agents against each other, and says how sure the result is."""

import math
import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from agents.core.agent import Agent, Budget
from games.core import Outcome, Seed, TurnGame, resolve_chance

# The 97.5% quantile of t by degrees of freedom, and its Cornish-Fisher series for more of them.
_T_FOR_FEW = {1: 12.706, 2: 4.303, 3: 3.182}
_T_SERIES = (1.95996, 2.3723, 2.8225, 2.5558, 1.5895)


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
    margin = margin_of_mean(statistics.variance(values), count) if count > 1 else None
    return Estimate(statistics.fmean(values), margin, count)


def margin_of_mean(variance: float, count: int) -> float:
    """Half the 95% interval, by Student's t: few games say less than the normal curve claims."""
    freedom = count - 1
    series = sum(term / freedom**power for power, term in enumerate(_T_SERIES))
    return _T_FOR_FEW.get(freedom, series) * math.sqrt(variance / count)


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
