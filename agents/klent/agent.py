"""Plays by a network: by its policy alone, or by a search over it."""

import math
import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from agents.core import Budget, Candidate, Decision
from agents.klent import sight
from agents.klent.grid_simulator import GridSimulator
from agents.klent.levels import Level
from agents.klent.network import Network
from agents.klent.policy import softmax
from agents.klent.search.evaluator import borrowed
from agents.klent.search.thinking import Findings, think
from agents.klent.search.tree import DRAWN, LOST, OPEN, WON
from agents.klent.simulator import Simulator, Steps
from agents.search.grid_solver import DEEPEST
from games.core import InputError, Json
from games.core.registry import GAMES

MAX_SIMULATIONS = 20_000
# Without some freedom at first, a search would play the same game every time.
_OPENING_PLIES = 4
_AS_GOOD = 0.05
_DIGITS = 3
_RESULTS = {WON: "win", DRAWN: "draw", LOST: "loss"}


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
        if budget.simulations is not None:
            level = level._replace(simulations=budget.simulations, seconds=None, stops_early=False)
        simulations = level.simulations
        if simulations < 2 or len(actions) == 1 or not isinstance(simulator, GridSimulator):
            return self._by_policy(simulator, state, actions, started)
        seconds = min(
            each for each in (level.seconds, budget.seconds, math.inf) if each is not None
        )
        with borrowed(self._network, simulator) as evaluator:
            found = think(
                evaluator,
                state.unpacked(),
                min(simulations, MAX_SIMULATIONS),
                started + seconds,
                stops_early=level.stops_early,
            )
        candidates = _searched(found, list(actions))
        best = candidates[0]
        chosen, details = best.action, {"value": best.value}
        if _concedes(state, list(actions), best.value):
            chosen = "pass"
        elif level.temperature and state.plies < _OPENING_PLIES and "proven" not in best.details:
            good = [each for each in candidates if each.value >= best.value - _AS_GOOD]
            chosen = good[self._shuffled([each.details["visits"] for each in good])[0]].action
        spent = time.perf_counter() - started
        return Decision(chosen, candidates, found.depth, found.simulations, spent, details)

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
        value, order = float(policy @ values), [ranked[each] for each in self._shuffled(policy)]
        chosen = order[0]
        if self._level.sight and len(order) > 1 and isinstance(simulator, GridSimulator):
            chosen = self._by_sight(simulator, state, order, value)
        spent, details = time.perf_counter() - started, {"value": round(value, _DIGITS)}
        return Decision(chosen, candidates, 0, len(begun), spent, details)

    def _by_sight(
        self, simulator: GridSimulator, state: Any, order: list[str], value: float
    ) -> str:
        """A move that wins at once, or else the first that it does not see lose."""
        slots = {action: slot for slot, action in enumerate(simulator.rules.moves(state))}
        after_moves = sight.after_each_move(simulator, state.unpacked())
        results = sight.results(after_moves)

        def is_safe(action: str) -> bool:
            slot, sees_replies = slots[action], self._level.sight > 1 or action == "pass"
            after = after_moves[slot : slot + 1]
            return results[slot] == 0 and not (
                sees_replies and sight.loses_to_a_reply(simulator, after)
            )

        if winning := [action for action in order if results[slots[action]] > 0]:
            return winning[0]
        return "pass" if _concedes(state, order, value) else next(filter(is_safe, order), order[0])

    def _shuffled(self, weights: Any) -> list[int]:
        """The heavier tend to come first, and without a temperature they do."""
        noise = self._level.temperature * self._random.gumbel(size=len(weights))
        return list(np.argsort(-np.log(np.add(weights, 1e-30)) - noise, kind="stable").tolist())


def _concedes(state: Any, actions: list[str], value: float) -> bool:
    """A lost game of Go would otherwise go on until the board is full."""
    return state.last == "pass" and "pass" in actions and value < sight.HOPELESS


def _searched(found: Findings, actions: list[str]) -> tuple[Candidate, ...]:
    """A move without visits or a proof has the network's Q as its value."""
    policy, q = softmax(found.answers[0]).tolist(), found.answers[1].tolist()
    moves, candidates = found.moves[["visits", "value", "plies", "result"]].tolist(), []
    for slot in found.ranking():
        visits, value, plies, result = moves[slot]
        more: Json = {"visits": visits}
        if result != OPEN:
            more["proven"] = _RESULTS[result]
            if result != DRAWN and plies <= DEEPEST:
                more["ends_in"] = plies
        elif not visits:
            value = q[slot]
        candidates.append(_candidate(actions[slot], value, policy[slot], q[slot], **more))
    return tuple(candidates)


def _candidate(action: str, value: float, policy: float, q: float, **more: Any) -> Candidate:
    details: Json = {"policy": round(float(policy), _DIGITS), "q": round(float(q), _DIGITS)}
    return Candidate(action, round(float(value), _DIGITS), 1, details | more)
