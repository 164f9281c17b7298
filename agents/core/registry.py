"""Finds agents and learners by name. Their modules load on first use."""

import importlib
import os
import pkgutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import msgspec

from agents.core.agent import Agent
from agents.core.baselines import RandomAgent
from agents.core.function_agent import Choose, FunctionAgent, load_function
from agents.core.learner import Learner
from games.core import InputError, get_game, tick_game_names
from games.core.errors import quoted
from games.core.registry import grid_game_names
from games.core.user_code import is_python_file

AgentFactory = Callable[[int, Path | None], Agent]
"""Makes an agent from a seed for its own randomness and an optional weight file."""

# Each catalog has `AGENTS: dict[str, AgentFactory]`, and `warm_up_steps()`: a list of
# calls that between them compile every kernel that play needs.
_CATALOGS = {
    "backgammon": "agents.backgammon.catalog",
    "backgammon-history": "agents.td_gammon.catalog",
    "2048": "agents.twenty48.catalog",
    "pacman": "agents.pacman.catalog",
    "checkers": "agents.checkers.catalog",
}
# Called with the name of a grid game, this makes its catalog.
_GRID_CATALOG = "agents.klent.catalog:Catalog"
# Called with the name of a turn game, each gives agents that need only its rules.
_GENERAL_AGENTS = ("agents.search.catalog:agents_for", "agents.tabular.catalog:agents_for")
# A game's second catalog, whose kernels compile only when one of its agents is to play.
_SECOND_CATALOGS = {"backgammon": "backgammon-history"}

# Agents that also play games outside their catalogs, given weights. Each is called with the
# game's name, a seed and the weight file.
_FOR_ANY_GAME = {"klent": "agents.klent.catalog:make_agent"}

BACKGAMMON_NETWORKS = {"td-gammon-network/1": "agents.td_gammon.network:evaluator_factory"}
"""Other methods' networks that the backgammon agent can play with, by their kind of weight file."""

# Each is called with one of the recipes in its module's `PRESETS`, and a seed.
_LEARNERS = {
    "backgammon": "agents.backgammon.td_lambda:TdLambdaLearner",
    "backgammon-refine": "agents.backgammon.refinement:Refiner",
    "td-gammon": "agents.td_gammon.td_gammon:TdGammonLearner",
    "2048": "agents.twenty48.ntuple_td:TupleLearner",
    "2048-risk": "agents.twenty48.risk_td:RiskLearner",
    "2048-3x3": "agents.twenty48.small_board:SmallBoardLearner",
    "2048-5x5": "agents.twenty48.large_board:LargeBoardLearner",
    "ase-ace": "agents.cartpole.ase_ace:learner_for",
    "anderson": "agents.cartpole.anderson:AndersonLearner",
    "samuel": "agents.checkers.samuel:SamuelLearner",
    "klent": "agents.klent.klent:KlentLearner",
    "td": "agents.tabular.td:TdLearner",
}
# These also take the keyword `start`.
_REFINERS = {"backgammon-refine", "2048-risk", "klent"}
# And these the keyword `threads`.
_THREADED = {"2048", "2048-risk", "2048-3x3"}
# Their recipes name a one-file game.
_FOR_FILE_GAMES = {"td"}


def agent_names(game: str) -> list[str]:
    return list(_factories(game))


def make_agent(
    game: str, name: str | os.PathLike[str] | Choose, *, seed: int = 0, weights: Path | None = None
) -> Agent:
    """By its name, from a function `choose`, or from a file that defines one, as in "my.py".

    A file is run, so give anything that came over a network to `named_agent` instead.
    """
    if callable(name):
        return FunctionAgent(game, name)
    if isinstance(name, str) and not is_python_file(name):
        return named_agent(game, name, seed=seed, weights=weights)
    return FunctionAgent(game, load_function(name), Path(name).resolve())


def named_agent(game: str, name: str, *, seed: int = 0, weights: Path | None = None) -> Agent:
    """One of ours. No name makes this run a file."""
    factories = _factories(game)
    if name in _FOR_ANY_GAME and name not in factories:
        agent: Agent = pkgutil.resolve_name(_FOR_ANY_GAME[name])(game, seed, weights)
        return agent
    if name not in factories:
        raise InputError(
            "%(game)s has no agent %(name)s; choose from %(known)s",
            game=game,
            name=quoted(name),
            known=", ".join(factories),
        )
    return factories[name](seed, weights)


def warm_up_steps(name: str) -> list[Callable[[], object]]:
    """Of a game's catalog, or of a second one."""
    return list(catalog.warm_up_steps()) if (catalog := _catalog(name)) else []


def make_learner(
    name: str,
    *,
    seed: int = 0,
    preset: str = "default",
    minutes: float | None = None,
    start: Path | None = None,
    game: str | None = None,
    threads: int = 1,
) -> Learner:
    """With `minutes`, the preset's schedule is fitted to that much training time.

    A learner that improves a trained network begins with the weights in `start`, and one that
    learns any one-file game takes its name as `game`. With several `threads`, a run is faster, but
    no longer repeats from its seed.
    """
    if name not in _LEARNERS:
        raise InputError(
            "unknown learner %(name)s; choose from %(known)s",
            name=quoted(name),
            known=", ".join(_LEARNERS),
        )
    if start and name not in _REFINERS:
        raise InputError("%s starts from random weights, so it takes no file to start from", name)
    if game and name not in _FOR_FILE_GAMES:
        raise InputError("%s takes no choice of game", name)
    if threads > 1 and name not in _THREADED:
        raise InputError("%s takes no number of threads", name)
    presets = importlib.import_module(_LEARNERS[name].partition(":")[0]).PRESETS
    if preset not in presets:
        raise InputError(
            "unknown preset %(preset)s; choose from %(known)s",
            preset=quoted(preset),
            known=", ".join(presets),
        )
    recipe = msgspec.structs.replace(
        presets[preset], minutes=minutes, **({"game": game} if game else {})
    )
    factory: Callable[..., Learner] = pkgutil.resolve_name(_LEARNERS[name])
    options = ({"start": start} if start else {}) | ({"threads": threads} if threads > 1 else {})
    return factory(recipe, seed, **options)


def _catalog(name: str) -> Any:
    if name in grid_game_names():
        return pkgutil.resolve_name(_GRID_CATALOG)(name)
    return pkgutil.resolve_name(_CATALOGS[name]) if name in _CATALOGS else None


def _factories(game: str) -> Mapping[str, AgentFactory]:
    factories: dict[str, AgentFactory] = {}
    if game not in tick_game_names():
        rules = get_game(game)
        factories["random"] = lambda seed, _weights: RandomAgent(rules, seed)
        for agents_for in _GENERAL_AGENTS:
            factories |= pkgutil.resolve_name(agents_for)(game)
    for name in (game, _SECOND_CATALOGS.get(game)):
        if name and (catalog := _catalog(name)):
            factories |= catalog.AGENTS
    return factories
