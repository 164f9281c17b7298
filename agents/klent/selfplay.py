"""A phase of self-play on many boards, by KLENT's improved policy or by Gumbel AlphaZero's."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from agents.klent.experience import Experience
from agents.klent.simulator import Integers, Sight, Simulator, States
from agents.klent.update import Floats, improved_policy, lambda_returns, sample, softmax

Evaluate = Callable[[Sight], tuple[Floats, Floats]]
"""Gives the logits and Q of each listed move."""

_TINY = 1e-30


class Choice(NamedTuple):
    chosen: Integers
    policies: Floats  # π′
    logits: Floats
    q: Floats
    calls: int


Choose = Callable[[States, Sight], Choice]


def without_search(
    evaluate: Evaluate, alpha: float, beta: float, random: np.random.Generator
) -> Choose:
    def choose(states: States, sight: Sight) -> Choice:
        logits, q = evaluate(sight)
        policies = improved_policy(logits, q, alpha, beta, sight.legal)
        return Choice(sample(policies, random), policies, logits, q, len(states))

    return choose


class _Step(NamedTuple):
    """Values are seat 0's."""

    boards: Integers
    sight: Sight
    chosen: Integers
    policies: Floats
    values: Floats
    results: Floats
    on_policy: NDArray[np.bool_]
    measures: Floats  # for each board: entropy, divergence, and the chosen move's Q


class Moment(NamedTuple):
    state: States
    choice: Choice


class Phase(NamedTuple):
    experience: Experience
    metrics: dict[str, float]
    values: Floats  # by step on the first board, for seat 0
    returns: Floats  # likewise


class SelfPlay:
    """Call `advance` until `is_over`, and then `finish`.

    With `steps`, finished games begin anew until the phase ends there, and unfinished ones are
    dropped, as in the paper. With 0, each board plays one whole game, which suits a short phase.
    """

    def __init__(
        self, simulator: Simulator, boards: int, steps: int, random: np.random.Generator
    ) -> None:
        self._simulator, self._count, self._most_steps = simulator, boards, steps
        self._random, self._steps = random, list[_Step]()
        self._boards, self._states = np.arange(boards), simulator.start(boards, random)
        self.calls = self._games = 0
        self.first_board: list[Moment] = []

    @property
    def is_over(self) -> bool:
        return not len(self._boards) or 0 < self._most_steps == len(self._steps)

    def advance(self, choose: Choose, exploration: float = 0) -> None:
        """`exploration` is the share of moves that are made at random instead."""
        simulator, states, rows = self._simulator, self._states, np.arange(len(self._states))
        sight = simulator.look(states)
        chosen, policies, logits, q, calls = choose(states, sight)
        on_policy = self._random.random(len(states)) >= exploration
        if not on_policy.all():
            chosen[~on_policy] = sample(sight.legal[~on_policy].astype(float), self._random)
        if self._boards[0] == 0:
            first = Choice(chosen[[0]], policies[[0]], logits[[0]], q[[0]], calls=1)
            self.first_board.append(Moment(states[[0]], first))
        results = simulator.advance(states, sight.moves[rows, chosen], self._random)
        values, ended = (policies * q).sum(-1) * sight.signs, ~np.isnan(results)
        measures = np.stack([*_entropy_and_divergence(policies, logits), q[rows, chosen]], -1)
        self._steps.append(
            _Step(self._boards, sight, chosen, policies, values, results, on_policy, measures)
        )
        self.calls, self._games = self.calls + calls, self._games + int(ended.sum())
        if self._most_steps:
            states[ended] = simulator.start(int(ended.sum()), self._random)
        elif ended.any():
            self._boards, self._states = self._boards[~ended], states[~ended]

    def finish(self, trace_decay: float, discount: float = 1) -> Phase:
        steps = self._steps
        values, results, decays = np.full((3, len(steps), self._count), np.nan, np.float32)
        for number, step in enumerate(steps):
            values[number, step.boards], results[number, step.boards] = step.values, step.results
            # What follows a random move says nothing about the moves before it.
            decays[number, step.boards] = trace_decay * step.on_policy
        table = lambda_returns(values, results, decays, discount)
        rows = [
            (*step.sight[:3], step.policies, step.chosen, returns[step.boards] * step.sight.signs)
            for step, returns in zip(steps, table, strict=True)
        ]
        played = Experience._make(map(np.concatenate, zip(*rows, strict=True)))
        finished = ~np.isnan(played.returns)
        entropy, divergence, q = np.concatenate([step.measures for step in steps]).T
        metrics = {
            "entropy": float(entropy.mean()),
            "divergence": float(divergence.mean()),
            "value_error": float(np.nansum((q - played.returns) ** 2) / max(1, finished.sum())),
            "game_length": float(finished.sum() / max(1, self._games)),
        }
        return Phase(played.rows(finished), metrics, values[:, 0], table[:, 0])


def _entropy_and_divergence(policies: Floats, logits: Floats) -> tuple[Floats, Floats]:
    """Of π′, and of π′ from π, in nats."""
    improved, prior = np.log(policies + _TINY), np.log(softmax(logits) + _TINY)
    return -(policies * improved).sum(-1), (policies * (improved - prior)).sum(-1)
