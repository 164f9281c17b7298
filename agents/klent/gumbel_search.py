"""Gumbel search (Danihelka and others, 2022): a tree search that needs only a few simulations.

At the root, it samples up to 16 moves by adding Gumbel noise to the policy's logits. It visits each
equally often, drops the worse half, and goes on so until the simulations are spent: sequential
halving (`Search.run`). Below the root, it takes the move whose visits lag furthest behind the
improved policy, softmax(logits + σ(Q)) (`_select`). The network values each new leaf.

Many trees grow at once, in one table of nodes whose first rows are the roots. Values are seat 0's.
"""

import math
import time
from typing import NamedTuple

import numpy as np

from agents.klent.policy import ILLEGAL, Choice, Choose, Evaluate, Floats, softmax
from agents.klent.simulator import Integers, Observation, Simulator, States
from games.core.kernels import KernelCompiler, int64

_CONSIDERED = 16

NONE = -1
_VISIT_OFFSET, _VALUE_SCALE = 50, 0.1

_kernel = KernelCompiler("agents.klent")(error_model="numpy")


class Nodes(NamedTuple):
    signs: Floats
    values: Floats
    counts: Integers  # of moves, and 0 once the game is over
    parents: Integers
    slots: Integers  # the parent's move that leads here
    # The rest have a column for each move.
    logits: Floats
    children: Integers
    visits: Integers
    totals: Floats


def empty_nodes(count: int, moves: int) -> Nodes:
    def table(dtype: type, *shape: int) -> Floats:
        return np.zeros((count, *shape), dtype)

    by_node = (table(dtype) for dtype in (np.float32, np.float32, np.int64, np.int64, np.int64))
    by_move = (table(dtype, moves) for dtype in (np.float32, np.int32, np.int32, np.float32))
    return Nodes(*by_node, *by_move)


class SearchResult(NamedTuple):
    choice: Choice
    visits: Integers
    values: Floats  # the mover's: the search's mean, or the network's Q without a visit
    depth: int


class Search:
    """`temperature` scales the Gumbel noise: 1 samples as in training, 0 plays its best."""

    def __init__(
        self,
        simulator: Simulator,
        evaluate: Evaluate,
        states: States,
        simulations: int,
        observation: Observation | None = None,
    ) -> None:
        """`observation` is that of the states, if the caller has looked already."""
        self._simulator, self._evaluate, self._simulations = simulator, evaluate, simulations
        self._roots, self._free = len(states), len(states)
        room = len(states) * (simulations + 1)
        self._nodes = empty_nodes(room, simulator.most_moves)
        self._moves = np.empty((room, simulator.most_moves), np.int16)
        self._states = np.empty(room, states.dtype)
        self._nodes.parents[: self._roots] = NONE
        observation = simulator.observe(states) if observation is None else observation
        self._logits, self._q = self._store(0, states, observation, np.full(len(states), np.nan))

    def run(
        self, temperature: float, random: np.random.Generator, deadline: float | None = None
    ) -> SearchResult:
        """A deadline, on `time.perf_counter`, shortens every stage of the halving alike."""
        noise = temperature * random.gumbel(size=self._logits.shape)
        counts = self._nodes.counts[: self._roots]
        first = np.minimum(counts, min(_CONSIDERED, self._simulations)) * (counts > 1)
        stages, widths = np.ceil(np.log2(np.maximum(first, 2))), first
        spent, number, began = np.zeros_like(first), 0, time.perf_counter()
        while widths.any():
            started = time.perf_counter()
            self._round(noise, widths, number, random)
            spent, number, now = spent + widths, number + 1, time.perf_counter()
            if deadline and 2 * now - started > deadline:
                break
            late = (now - began) / (deadline - began) if deadline else 0
            halvings = (np.maximum(spent / self._simulations, late) * stages).astype(int)
            due = np.maximum(np.maximum(first >> halvings, widths // 2), 2)
            widths = np.minimum(np.minimum(due, widths), self._simulations - spent)
        return self._result(noise, int(np.maximum(spent, 1).sum()))

    def _round(
        self, noise: Floats, widths: Integers, number: int, random: np.random.Generator
    ) -> None:
        nodes, first = self._nodes, self._free
        self._free = simulate_round(nodes, noise, widths, number, first)
        if self._free > first:
            parents, slots = nodes.parents[first : self._free], nodes.slots[first : self._free]
            states = self._states[parents]
            results = self._simulator.advance(states, self._moves[parents, slots], random)
            self._store(first, states, self._simulator.observe(states), results)
            back_up_all(nodes, first, self._free)

    def _store(
        self, first: int, states: States, observation: Observation, results: Floats
    ) -> tuple[Floats, Floats]:
        nodes, rows = self._nodes, slice(first, first + len(states))
        logits, q = self._evaluate(observation)
        values = (softmax(logits) * q).sum(-1) * observation.signs
        self._states[rows], self._moves[rows] = states, observation.moves
        nodes.signs[rows], nodes.counts[rows] = observation.signs, observation.legal.sum(-1)
        nodes.values[rows] = np.where(np.isnan(results), values, results)
        nodes.logits[rows] = logits - logits.max(-1, keepdims=True)
        return logits, q

    def _result(self, noise: Floats, calls: int) -> SearchResult:
        nodes, roots = self._nodes, slice(self._roots)
        scores, visits = np.full(noise.shape, ILLEGAL), nodes.visits[roots]
        improve_roots(nodes, scores)
        finalists = visits == visits.max(-1, keepdims=True)
        chosen = np.where(finalists, scores + noise, -np.inf).argmax(-1)
        choice = Choice(chosen, softmax(scores).astype(np.float32), self._logits, self._q, calls)
        means = nodes.signs[roots, None] * nodes.totals[roots] / np.maximum(visits, 1)
        depth, ancestors = 0, nodes.parents[self._roots : self._free]
        while len(ancestors):
            depth, ancestors = depth + 1, nodes.parents[ancestors[ancestors >= self._roots]]
        return SearchResult(choice, visits, np.where(visits, means, self._q), depth)


def with_search(
    simulator: Simulator, evaluate: Evaluate, simulations: int, random: np.random.Generator
) -> Choose:
    """How Gumbel AlphaZero plays itself."""

    def choose(states: States, observation: Observation) -> Choice:
        return Search(simulator, evaluate, states, simulations, observation).run(1, random).choice

    return choose


@_kernel
def _softmax_in_place(scores: Floats) -> None:
    top, total = -math.inf, 0.0
    for score in scores:
        top = max(top, score)
    for slot in range(len(scores)):
        scores[slot] = math.exp(scores[slot] - top)
        total += scores[slot]
    for slot in range(len(scores)):
        scores[slot] /= total


@_kernel
def _mixed_value(nodes: Nodes, node: int) -> float:
    """The network's value, blended with those of the visited moves by their priors."""
    visits, weighted, weights = 0, 0.0, 1e-30
    for slot in range(nodes.counts[node]):
        count = nodes.visits[node, slot]
        if count:
            prior = max(math.exp(nodes.logits[node, slot]), 1e-20)
            weighted += prior * nodes.totals[node, slot] / count
            visits, weights = visits + count, weights + prior
    return float((nodes.values[node] + visits * weighted / weights) / (visits + 1))


@_kernel
def improved_logits(nodes: Nodes, node: int, scores: Floats) -> None:
    """Fill in logit + σ(Q) for each move. One without visits counts as the mixed value."""
    mixed, low, high, most = _mixed_value(nodes, node), math.inf, -math.inf, 0
    for slot in range(nodes.counts[node]):
        count = nodes.visits[node, slot]
        q = nodes.signs[node] * (nodes.totals[node, slot] / count if count else mixed)
        scores[slot], low, high, most = q, min(low, q), max(high, q), max(most, count)
    scale = (_VISIT_OFFSET + most) * _VALUE_SCALE / max(high - low, 1e-6)
    for slot in range(nodes.counts[node]):
        scores[slot] = nodes.logits[node, slot] + scale * (scores[slot] - low)


@_kernel
def _select(nodes: Nodes, node: int, scores: Floats) -> int:
    """The move whose share of the visits lags furthest behind the improved policy."""
    improved_logits(nodes, node, scores)
    _softmax_in_place(scores[: nodes.counts[node]])
    total, best = 1, 0
    for slot in range(nodes.counts[node]):
        total += nodes.visits[node, slot]
    for slot in range(nodes.counts[node]):
        scores[slot] -= nodes.visits[node, slot] / total
        best = slot if scores[slot] > scores[best] else best
    return best


@_kernel
def back_up(nodes: Nodes, leaf: int) -> None:
    node = leaf
    while nodes.parents[node] != NONE:
        parent = nodes.parents[node]
        nodes.visits[parent, nodes.slots[node]] += 1
        nodes.totals[parent, nodes.slots[node]] += nodes.values[leaf]
        node = parent


@_kernel
def back_up_all(nodes: Nodes, first: int, end: int) -> None:
    for leaf in range(first, end):
        back_up(nodes, leaf)


@_kernel
def _descend(nodes: Nodes, node: int, slot: int, free: int, scores: Floats) -> int:
    """Claim the free row for a new leaf, unless the way ends with the game. Gives the next."""
    while nodes.children[node, slot]:
        node = int64(nodes.children[node, slot])
        if nodes.counts[node] == 0:
            back_up(nodes, node)
            return free
        slot = _select(nodes, node, scores)
    nodes.children[node, slot], nodes.parents[free], nodes.slots[free] = free, node, slot
    return free + 1


@_kernel
def simulate_round(nodes: Nodes, noise: Floats, widths: Integers, number: int, free: int) -> int:
    """Visit each root's best moves among those that every earlier round visited.

    Each has a subtree of its own, so the network can judge all the new leaves at once.
    """
    ranks, scores = np.empty(noise.shape[1]), np.empty(noise.shape[1])
    for root in range(len(widths)):
        improved_logits(nodes, root, ranks)
        for _ in range(widths[root]):
            best, top = 0, -math.inf
            for slot in range(nodes.counts[root]):
                if nodes.visits[root, slot] == number and ranks[slot] + noise[root, slot] > top:
                    best, top = slot, ranks[slot] + noise[root, slot]
            ranks[best] = -math.inf
            free = _descend(nodes, root, int64(best), free, scores)
    return free


@_kernel
def improve_roots(nodes: Nodes, scores: Floats) -> None:
    for root in range(len(scores)):
        improved_logits(nodes, root, scores[root])
