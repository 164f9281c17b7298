"""Plays by a network: by its policy alone, or by a Gumbel search over it."""

import functools
import math
import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from agents.core import Budget, Candidate, Decision
from agents.klent.gumbel_search import Search
from agents.klent.levels import Level
from agents.klent.network import Network
from agents.klent.policy import softmax
from agents.klent.simulator import Simulator, Steps
from games.core import InputError, Json
from games.core.registry import GAMES

MAX_SIMULATIONS = 20_000
# Without some freedom at first, a search would play the same game every time.
_OPENING_PLIES = 4
_DIGITS = 3


class KlentAgent:
    def __init__(self, network: Network, level: Level, seed: int = 0) -> None:
        self._network, self._level = network, level
        self._random = np.random.default_rng(seed)

    def decide(self, state: Any, budget: Budget) -> Decision:
        started, level = time.perf_counter(), self._level
        is_sized = bool(GAMES[self._network.game].sizes)
        size = {"size": int(state.position["rows"])} if is_sized else None
        simulator = self._network.simulator(size)
        if not (actions := simulator.action_steps(state)):
            raise InputError("there is no move to make")
        if () in actions.values():
            return Decision(next(iter(actions)))
        simulations = level.simulations if budget.simulations is None else budget.simulations
        if simulations < 2 or len(actions) == 1 or not simulator.is_searchable:
            return self._by_policy(simulator, state, actions, started)
        seconds = min(
            (each for each in (level.seconds, budget.seconds) if each is not None), default=None
        )
        evaluate = functools.partial(self._network.evaluate, simulator.layout)
        root, most = simulator.load(state, [()]), min(simulations, MAX_SIMULATIONS)
        choice, visits, values, depth = Search(simulator, evaluate, root, most).run(
            level.temperature * (state.plies < _OPENING_PLIES),
            self._random,
            None if seconds is None else started + seconds,
        )
        policy, names = softmax(choice.logits)[0], list(actions)
        visits, values, q, improved = visits[0], values[0], choice.q[0], choice.policies[0]
        order = sorted(
            range(len(names)),
            key=lambda slot: (slot != choice.chosen[0], -visits[slot], -improved[slot]),
        )
        candidates = tuple(
            _candidate(names[slot], values[slot], policy[slot], q[slot], visits=int(visits[slot]))
            for slot in order
        )
        spent, best = time.perf_counter() - started, candidates[0]
        return Decision(best.action, candidates, depth, choice.calls, spent, {"value": best.value})

    def _by_policy(
        self, simulator: Simulator, state: Any, actions: Mapping[str, Steps], started: float
    ) -> Decision:
        """An action in several steps has the product of their chances, and the last one's Q."""
        begun = list(dict.fromkeys(s[:cut] for s in actions.values() for cut in range(len(s))))
        observation = simulator.observe(simulator.load(state, begun))
        logits, q = self._network.evaluate(simulator.layout, observation)
        policies = softmax(logits).astype(float)
        by_prefix = {
            (*begun[row], int(observation.moves[row, slot])): (policies[row, slot], q[row, slot])
            for row, slot in zip(*np.nonzero(observation.legal), strict=True)
        }
        chances = {
            action: math.prod(by_prefix[steps[: cut + 1]][0] for cut in range(len(steps)))
            for action, steps in actions.items()
        }
        ranked = sorted(chances, key=lambda action: -chances[action])
        values = [by_prefix[actions[action]][1] for action in ranked]
        policy = np.array([chances[action] for action in ranked])
        candidates = tuple(map(_candidate, ranked, values, policy, values))
        details: Json = {"value": round(float(policy @ values), _DIGITS)}
        if self._random.random() < self._level.slips:
            chosen, details["slip"] = int(self._random.integers(len(policy))), True
        else:
            chosen = self._sample(policy)
        spent = time.perf_counter() - started
        return Decision(ranked[chosen], candidates, 0, len(begun), spent, details)

    def _sample(self, policy: Any) -> int:
        noise = self._level.temperature * self._random.gumbel(size=len(policy))
        return int(np.argmax(np.log(policy + 1e-30) + noise))


def _candidate(action: str, value: float, policy: float, q: float, **more: int) -> Candidate:
    details: Json = {"policy": round(float(policy), _DIGITS), "q": round(float(q), _DIGITS)}
    return Candidate(action, round(float(value), _DIGITS), 1, details | more)
