"""The 2048 agents by name."""

import functools
from collections.abc import Callable
from pathlib import Path

import numpy as np

from agents.core import Agent, Budget, Decision
from agents.core.registry import AgentFactory
from agents.twenty48.baselines import Corner, Greedy, MonteCarlo
from agents.twenty48.expectimax import Expectimax
from agents.twenty48.heuristic_valuer import HeuristicValuer
from agents.twenty48.large_valuer import LargeBoardValuer
from agents.twenty48.network import SHIPPED, Network, load_network
from agents.twenty48.player import Player
from agents.twenty48.tuple_valuer import TupleValuer
from games.twenty48 import State, position

_OPENING = position((2, 2) + (0,) * 14)


class _Learned:
    """Searches over the network for the board's size, which loads when such a board comes."""

    def __init__(self, _seed: int, weights: Path | None, plies: int | None = None) -> None:
        self._plies, self._searches = plies, dict[int, Agent]()
        if weights:
            network = load_network(weights)
            self._searches[network.size] = self._search(network)

    def decide(self, state: State, budget: Budget) -> Decision:
        size = state.rules.size
        if size not in self._searches:
            is_learned = size in SHIPPED
            self._searches[size] = (
                self._search(load_network(SHIPPED[size]))
                if is_learned
                else Expectimax([HeuristicValuer()])
            )
        return self._searches[size].decide(state, budget)

    def _search(self, network: Network) -> Agent:
        valuer = LargeBoardValuer(network) if network.size == 5 else TupleValuer(network)
        return Expectimax([valuer, HeuristicValuer()], self._plies)


def _default(seed: int, weights: Path | None) -> Agent:
    plain = _Learned(seed, weights)
    return plain if weights and load_network(weights).points is None else Player(weights, plain)


AGENTS: dict[str, AgentFactory] = {
    "greedy": lambda _seed, _weights: Greedy(),
    "corner": lambda _seed, _weights: Corner(),
    "monte-carlo": lambda seed, _weights: MonteCarlo(seed),
    "expectimax": lambda _seed, _weights: Expectimax([HeuristicValuer()]),
    "ntuple": functools.partial(_Learned, plies=3),
    "default": _default,
}


def warm_up_steps() -> list[Callable[[], object]]:
    names = ("ntuple", "expectimax", "monte-carlo")
    return [*(functools.partial(_try_out, name) for name in names), _try_out_player, _try_out_5x5]


def _try_out(name: str) -> None:
    AGENTS[name](0, None).decide(_OPENING, Budget(plies=2))


def _try_out_5x5() -> None:
    _Learned(0, None).decide(position((2, 2) + (0,) * 23), Budget())


def _try_out_player() -> None:
    player = Player(None, Greedy())
    player.decide(_OPENING, Budget(plies=1))
    player.play(_OPENING, Budget(plies=1), np.zeros(1, np.uint64))
