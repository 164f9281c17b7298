"""Finds agents and learners by name. Their modules load on first use."""

import pkgutil
from collections.abc import Callable, Mapping
from pathlib import Path

from agents.core.agent import Agent
from agents.core.baselines import RandomAgent
from agents.core.learner import Learner
from games.core import InputError, get_game, tick_game_names
from games.core.errors import quoted

AgentFactory = Callable[[int, Path | None], Agent]
"""Makes an agent from a seed for its own randomness and an optional weight file."""

# Each catalog has `AGENTS: dict[str, AgentFactory]`, and `warm_up_steps()`: a list of
# calls that between them compile every kernel that play needs.
_CATALOGS = {
    "backgammon": "agents.backgammon.catalog",
    "2048": "agents.twenty48.catalog",
    "pacman": "agents.pacman.catalog",
    "checkers": "agents.checkers.catalog",
    "othello": "agents.klent.catalog:OTHELLO",
    "hex": "agents.klent.catalog:HEX",
    "go": "agents.klent.catalog:GO",
    "animal-shogi": "agents.klent.catalog:ANIMAL_SHOGI",
    "gardner-chess": "agents.klent.catalog:GARDNER_CHESS",
}

# Agents that also play games outside their catalogs, given weights. Each is called with the
# game's name, a seed and the weight file.
_FOR_ANY_GAME = {"klent": "agents.klent.catalog:make_agent"}

# More agents for a game, whose kernels compile only when one of them is to play.
_EXTRA_CATALOGS = {"backgammon": "agents.td_gammon.catalog"}
_WARMED_APART = {"backgammon-history": "agents.td_gammon.catalog"}

# Each is called with the keywords `seed`, `preset` and `minutes`.
_LEARNERS = {
    "backgammon": "agents.backgammon.learner:make_learner",
    "backgammon-refine": "agents.backgammon.refiner:make_learner",
    "td-gammon": "agents.td_gammon.learner:make_learner",
    "2048": "agents.twenty48.learner:make_learner",
    "ase-ace": "agents.cartpole.ase_ace:make_learner",
    "anderson": "agents.cartpole.anderson:make_learner",
    "samuel": "agents.checkers.learner:make_learner",
    "klent": "agents.klent.learner:make_learner",
}
# These also take the keyword `start`.
_REFINERS = {"backgammon-refine"}


def agent_names(game: str) -> list[str]:
    return list(_factories(game))


def make_agent(game: str, name: str, *, seed: int = 0, weights: Path | None = None) -> Agent:
    factories = _factories(game)
    if name in _FOR_ANY_GAME and name not in factories:
        agent: Agent = pkgutil.resolve_name(_FOR_ANY_GAME[name])(game, seed, weights)
        return agent
    if name not in factories:
        raise InputError(
            "%(game)s has no agent %(name)s; choose from %(factories)s",
            game=game,
            name=quoted(name),
            factories=", ".join(factories),
        )
    return factories[name](seed, weights)


def warm_up_steps(game: str) -> list[Callable[[], object]]:
    catalog = (_CATALOGS | _WARMED_APART).get(game)
    return list(pkgutil.resolve_name(catalog).warm_up_steps()) if catalog else []


def make_learner(
    name: str,
    *,
    seed: int = 0,
    preset: str = "default",
    minutes: float | None = None,
    start: Path | None = None,
) -> Learner:
    """With `minutes`, the preset's schedule is fitted to that much training time.

    A learner that improves a trained network begins with the weights in `start`.
    """
    if name not in _LEARNERS:
        raise InputError(
            "unknown learner %(name)s; choose from %(learners)s",
            name=quoted(name),
            learners=", ".join(_LEARNERS),
        )
    factory: Callable[..., Learner] = pkgutil.resolve_name(_LEARNERS[name])
    if start is None:
        return factory(seed=seed, preset=preset, minutes=minutes)
    if name not in _REFINERS:
        raise InputError(
            "%(name)s starts from random weights, so it takes no file to start from", name=name
        )
    return factory(seed=seed, preset=preset, minutes=minutes, start=start)


def _factories(game: str) -> Mapping[str, AgentFactory]:
    own = pkgutil.resolve_name(_CATALOGS[game]).AGENTS if game in _CATALOGS else {}
    if game in _EXTRA_CATALOGS:
        own = own | pkgutil.resolve_name(_EXTRA_CATALOGS[game]).AGENTS
    if game in tick_game_names():
        return own
    rules = get_game(game)
    return {"random": lambda seed, _weights: RandomAgent(rules, seed), **own}
