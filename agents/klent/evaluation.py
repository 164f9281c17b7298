"""Measures a network without search against a fixed opponent, many games at once."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from agents.core.estimates import Estimate, estimate_share
from agents.klent.grid_simulator import GridSimulator
from agents.klent.network import Network, shipped_network
from agents.klent.policy import Floats, sample, softmax
from agents.klent.simulator import Integers, Observation, Simulator, States
from games.core import InputError

_SHIPPED_SLIPS = 0.15
_MOST_PLAYOUTS = 100
# A playout's cost grows with the square of the cells, so large boards get fewer.
_PLAYOUT_WORK = 250_000


def score_against(
    network: Network, opponent: Literal["random", "shipped", "playouts"], games: int, seed: int = 0
) -> Estimate:
    """The share of points of its likeliest moves, with the seats alternating. A draw is half."""
    simulator, random = network.simulator(), np.random.default_rng(seed)
    states, signs = simulator.start(games, random), np.resize([1, -1], games)
    points: list[float] = []

    def logits_of(player: Network, observation: Observation, rows: NDArray[np.bool_]) -> Floats:
        return player.evaluate(
            simulator.layout, Observation._make(each[rows] for each in observation)
        )[0]

    while len(states):
        observation = simulator.observe(states)
        own, slots = observation.signs == signs, sample(observation.legal.astype(float), random)
        if own.any():
            logits = logits_of(network, observation, own)
            # An untrained network likes all moves alike, and should not always take the first.
            slots[own] = (logits + 1e-6 * random.random(logits.shape)).argmax(-1)
        if opponent == "shipped" and not own.all():
            # At its best it would beat every short run alike, so some of its moves are random.
            policies = softmax(logits_of(shipped_network(network.game), observation, ~own))
            slips = random.random(len(policies)) < _SHIPPED_SLIPS
            slots[~own] = np.where(slips, slots[~own], sample(policies, random))
        elif opponent == "playouts":
            slots[~own] = _by_playouts(simulator, states[~own], random)
        results = simulator.advance(
            states, observation.moves[np.arange(len(states)), slots], random
        )
        ended = ~np.isnan(results)
        points += ((1 + results * signs) / 2)[ended].tolist()
        states, signs = states[~ended], signs[~ended]
    return estimate_share(points)


def _by_playouts(simulator: Simulator, states: States, random: np.random.Generator) -> Integers:
    from agents.search.grid_uct import best_slot

    if not isinstance(simulator, GridSimulator):
        raise InputError("playouts need a game on a grid")
    playouts = min(_MOST_PLAYOUTS, _PLAYOUT_WORK // simulator.layout.cells**2)
    play, counters = simulator.rules.kernels.play, random.integers(2**63, size=len(states)).tolist()
    slots = [best_slot(play, states[i : i + 1], playouts, each) for i, each in enumerate(counters)]
    return np.array(slots, np.int64)
