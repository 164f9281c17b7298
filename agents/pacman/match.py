"""Plays Pac-Man without a browser. An agent's error ends the match; no move is ever repeated."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from agents.core import Agent, Budget
from games.core import Seed, tick_word
from games.pacman.game import PACMAN
from games.pacman.state import State

Entrant = Callable[[int], Agent]
"""Makes a fresh agent from a seed."""


def play_game(
    settings: Mapping[str, Any], agent: Agent, seed: Seed, budget: Budget, ticks: int | None = None
) -> State:
    """The last state: when the game is over, or after `ticks`."""
    state, tick = PACMAN.start(settings), 0
    while not state.is_over and tick != ticks:
        state = PACMAN.step(state, (agent.decide(state, budget).action,), tick_word(seed, tick))
        tick += 1
    return state


def play_match(
    settings: Mapping[str, Any],
    entrant: Entrant,
    seed: Seed,
    games: int,
    budget: Budget,
    ticks: int | None = None,
) -> Iterator[State]:
    """Each game has its own seed, and an agent whose own randomness follows from another."""
    for number in range(games):
        agent = entrant(tick_word(seed, number))
        yield play_game(settings, agent, seed.child(number), budget, ticks)
