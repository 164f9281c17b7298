"""Gumbel search from many positions at once: sequential halving at each root."""

import time
from typing import NamedTuple

import numpy as np

from agents.klent import tree
from agents.klent.selfplay import Choice, Choose, Evaluate
from agents.klent.simulator import Integers, Sight, Simulator, States
from agents.klent.update import ILLEGAL, Floats, softmax

_CONSIDERED = 16


class Findings(NamedTuple):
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
        sight: Sight | None = None,
    ) -> None:
        """`sight` is that of the states, if the caller has looked already."""
        self._simulator, self._evaluate, self._simulations = simulator, evaluate, simulations
        self._roots, self._free = len(states), len(states)
        room = len(states) * (simulations + 1)
        self._nodes = tree.empty_nodes(room, simulator.most_moves)
        self._moves = np.empty((room, simulator.most_moves), np.int16)
        self._states = np.empty(room, states.dtype)
        self._nodes.parents[: self._roots] = tree.NONE
        sight = simulator.look(states) if sight is None else sight
        self._logits, self._q = self._store(0, states, sight, np.full(len(states), np.nan))

    def run(
        self, temperature: float, random: np.random.Generator, deadline: float | None = None
    ) -> Findings:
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
        return self._findings(noise, int(np.maximum(spent, 1).sum()))

    def _round(
        self, noise: Floats, widths: Integers, number: int, random: np.random.Generator
    ) -> None:
        nodes, first = self._nodes, self._free
        self._free = tree.simulate_round(nodes, noise, widths, number, first)
        if self._free > first:
            parents, slots = nodes.parents[first : self._free], nodes.slots[first : self._free]
            states = self._states[parents]
            results = self._simulator.advance(states, self._moves[parents, slots], random)
            self._store(first, states, self._simulator.look(states), results)
            tree.back_up_all(nodes, first, self._free)

    def _store(
        self, first: int, states: States, sight: Sight, results: Floats
    ) -> tuple[Floats, Floats]:
        nodes, rows = self._nodes, slice(first, first + len(states))
        logits, q = self._evaluate(sight)
        values = (softmax(logits) * q).sum(-1) * sight.signs
        self._states[rows], self._moves[rows] = states, sight.moves
        nodes.signs[rows], nodes.counts[rows] = sight.signs, sight.legal.sum(-1)
        nodes.values[rows] = np.where(np.isnan(results), values, results)
        nodes.logits[rows] = logits - logits.max(-1, keepdims=True)
        return logits, q

    def _findings(self, noise: Floats, calls: int) -> Findings:
        nodes, roots = self._nodes, slice(self._roots)
        scores, visits = np.full(noise.shape, ILLEGAL), nodes.visits[roots]
        tree.improve_roots(nodes, scores)
        finalists = visits == visits.max(-1, keepdims=True)
        chosen = np.where(finalists, scores + noise, -np.inf).argmax(-1)
        choice = Choice(chosen, softmax(scores).astype(np.float32), self._logits, self._q, calls)
        means = nodes.signs[roots, None] * nodes.totals[roots] / np.maximum(visits, 1)
        depth, ancestors = 0, nodes.parents[self._roots : self._free]
        while len(ancestors):
            depth, ancestors = depth + 1, nodes.parents[ancestors[ancestors >= self._roots]]
        return Findings(choice, visits, np.where(visits, means, self._q), depth)


def with_search(
    simulator: Simulator, evaluate: Evaluate, simulations: int, random: np.random.Generator
) -> Choose:
    """How Gumbel AlphaZero plays itself."""

    def choose(states: States, sight: Sight) -> Choice:
        return Search(simulator, evaluate, states, simulations, sight).run(1, random).choice

    return choose
