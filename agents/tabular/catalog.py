"""The agent `td`, which every one-file game has."""

import functools
from pathlib import Path

from agents.core import Agent
from agents.core.own_states import OnOwnStates
from agents.core.registry import AgentFactory
from agents.core.weights import load_weights
from agents.tabular.table import TableAgent, ValueTable
from agents.tabular.td import KIND, Recipe, TdLearner
from games.core import InputError
from games.core.file_game import FileGame
from games.core.registry import game_info

QUICK_MOVES = 30_000
"""Given no weights, the agent first trains for this long."""


def agents_for(name: str) -> dict[str, AgentFactory]:
    return {"td": functools.partial(_make, file)} if (file := game_info(name).file) else {}


def _make(game: FileGame, seed: int, weights: Path | None) -> Agent:
    table = _loaded(game, weights) if weights else game.guarded(_quickly_trained, game)
    return OnOwnStates(game, TableAgent(game.rules, table, seed))


def _loaded(game: FileGame, path: Path) -> ValueTable:
    found = load_weights(path, KIND)
    if (found.recipe.get("game"), found.recipe.get("fingerprint")) != (game.name, game.fingerprint):
        raise InputError(
            "%(weights)s was not trained on the present rules of %(game)s",
            weights=path,
            game=game.name,
        )
    return ValueTable.from_arrays(game.rules, found.arrays)


@functools.lru_cache(8)
def _quickly_trained(game: FileGame) -> ValueTable:
    learner = TdLearner(Recipe(game=game.name), seed=0)
    while max(learner.moves, learner.games) < QUICK_MOVES:
        learner.play_game()
    return learner.table
