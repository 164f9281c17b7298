"""The 2048 agents by name."""

import functools
from collections.abc import Callable
from pathlib import Path

import numpy as np

from agents.core import Agent, Budget
from agents.core.registry import AgentFactory
from agents.twenty48.baselines import Corner, Greedy, MonteCarlo
from agents.twenty48.expectimax import Expectimax
from agents.twenty48.heuristic_valuer import HeuristicValuer
from agents.twenty48.network import load_network
from agents.twenty48.player import Player
from agents.twenty48.tuple_valuer import TupleValuer
from games.twenty48 import position

_OPENING = position((2, 2) + (0,) * 14)


def _learned(_seed: int, weights: Path | None, plies: int | None = None) -> Agent:
    return Expectimax([TupleValuer(load_network(weights)), HeuristicValuer()], plies)


def _default(seed: int, weights: Path | None) -> Agent:
    network, plain = load_network(weights), _learned(seed, weights)
    return plain if network.points is None else Player(network, plain)


AGENTS: dict[str, AgentFactory] = {
    "greedy": lambda _seed, _weights: Greedy(),
    "corner": lambda _seed, _weights: Corner(),
    "monte-carlo": lambda seed, _weights: MonteCarlo(seed),
    "expectimax": lambda _seed, _weights: Expectimax([HeuristicValuer()]),
    "ntuple": functools.partial(_learned, plies=3),
    "default": _default,
}


def warm_up_steps() -> list[Callable[[], object]]:
    names = ("ntuple", "expectimax", "monte-carlo")
    return [*(functools.partial(_try_out, name) for name in names), _try_out_player]


def _try_out(name: str) -> None:
    AGENTS[name](0, None).decide(_OPENING, Budget(plies=2))


def _try_out_player() -> None:
    player = Player(load_network(), Greedy())
    player.decide(_OPENING, Budget(plies=1))
    player.play(_OPENING, Budget(plies=1), np.zeros(1, np.uint64))
