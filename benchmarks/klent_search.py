"""Simulations a second of the top levels' search, beside Gumbel search on a network in NumPy.

    python -m benchmarks.klent_search [GAME ...]

Both search one side's positions in a game between casual players, with the shipped network. The
solver is left out, and all times are processor time.
"""

import argparse
import itertools
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from agents.core import make_agent
from agents.core.arena import play
from agents.klent.architecture import forward, of_moves
from agents.klent.gumbel_search import Search
from agents.klent.network import Network, NumpyLayers, shipped_network
from agents.klent.policy import Floats
from agents.klent.recipe import GRID_GAMES
from agents.klent.search.evaluator import borrowed
from agents.klent.search.thinking import think
from agents.klent.simulator import Observation
from games.core import Seed, get_game

_PLIES = 3, 11, 2
_SIMULATIONS, _GUMBEL_SIMULATIONS = 3000, 400


def search_rates(network: Network) -> str:
    rules, random = get_game(network.game), np.random.default_rng(0)
    simulator: Any = network.simulator()
    game = play(
        rules, rules.start({}), [make_agent(network.game, "casual")] * 2, Seed.from_text("0")
    )
    roots = [state.unpacked() for _, state in itertools.islice(game, *_PLIES) if not state.ending]

    def by_numpy(seen: Observation) -> tuple[Floats, Floats]:
        layers = NumpyLayers(network.parameters)
        outputs = forward(layers, network.design, simulator.layout, seen.planes)
        return of_moves(np, outputs, seen.moves, seen.legal)

    def gumbel(root: Any) -> int:
        return Search(simulator, by_numpy, root, _GUMBEL_SIMULATIONS).run(1, random).choice.calls

    def ours(root: Any) -> int:
        with borrowed(network, simulator) as evaluator:
            return think(evaluator, root, _SIMULATIONS, proves=False).simulations

    def rate(search: Callable[[Any], int]) -> float:
        search(simulator.start(1, random))
        network.idle_evaluators.clear()
        started = time.process_time()
        return sum(map(search, roots)) / (time.process_time() - started)

    fast, slow = rate(ours), rate(gumbel)
    return f"{fast:,.0f} simulations a second, {fast / slow:.1f} times Gumbel search's {slow:,.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GRID_GAMES)
    for game in parser.parse_args().games:
        network = shipped_network(game).for_play()
        print(f"{game}: {search_rates(network)}", flush=True)


if __name__ == "__main__":
    main()
