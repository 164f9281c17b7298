"""The agents of the games on a grid, by name."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import cast

from agents.core import Agent, Budget
from agents.core.registry import AgentFactory
from agents.klent.agent import MAX_SIMULATIONS, KlentAgent
from agents.klent.grid_simulator import GridSimulator
from agents.klent.levels import LEVELS, Level
from agents.klent.network import Network, load_network, shipped_network
from agents.klent.recipe import GRID_GAMES
from agents.klent.search.proofs import warm_up_solver
from agents.klent.simulator import get_simulator
from games.core import InputError, get_game

_LEVELS = LEVELS | {"klent": Level(), "klent-search": Level(MAX_SIMULATIONS, seconds=0.1)}


class Catalog:
    """Every grid game has the same agents. Its weights are `weights/GAME.npz`."""

    def __init__(self, game: str) -> None:
        self._game = game
        self.AGENTS: dict[str, AgentFactory] = {
            name: functools.partial(make_agent, game, level=level)
            for name, level in _LEVELS.items()
        }

    def warm_up_steps(self) -> list[Callable[[], object]]:
        return [self._move, self._decide, self._solve]

    def _move(self) -> None:
        rules = get_game(self._game)
        state = rules.start({})
        rules.view(rules.apply(state, rules.legal_actions(state)[0]))

    def _decide(self) -> None:
        agent = self.AGENTS["klent"](0, None)
        agent.decide(get_game(self._game).start({}), Budget(simulations=4))

    def _solve(self) -> None:
        """No search from the start needs the solver in a game whose board fills."""
        warm_up_solver(cast(GridSimulator, get_simulator(self._game, {})))


def make_agent(
    game: str, seed: int, weights: Path | None, level: Level = _LEVELS["klent"]
) -> Agent:
    if weights is None and game not in GRID_GAMES:
        raise InputError("klent has no shipped weights for %s; it needs a weight file", game)
    network = load_network(weights).for_play() if weights else _shipped(game)
    if network.game != game:
        raise InputError(
            "%(weights)s plays %(game)s, not %(wanted)s",
            weights=weights,
            game=network.game,
            wanted=game,
        )
    return KlentAgent(network, level, seed)


@functools.cache
def _shipped(game: str) -> Network:
    return shipped_network(game).for_play()
