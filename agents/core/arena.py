"""Lets agents play whole games, without a site."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from agents.core.agent import Agent, Budget
from games.core import CHANCE, Entry, Outcome, Seed, TickGame, TurnGame, tick_word
from games.core.contract import MAX_STEPS
from games.core.file_game import FileGame
from games.core.replay import draw
from games.core.user_code import CodeError, describe_moves


def play(
    game: TurnGame[Any],
    state: Any,
    agents: Sequence[Agent],
    seed: Seed,
    budget: Budget | None = None,
    most_moves: float = math.inf,
) -> Iterator[tuple[Entry, Any]]:
    """Play on from `state`, with an agent in each seat, until the end or `most_moves` of theirs.

    Yields each turn, chance's too, with the state after it.
    """
    budget, moves = budget or Budget(), 0
    while (actor := game.actor(state)) is not None:
        if actor == CHANCE:
            action = draw(game, state, seed)
        elif moves < most_moves:
            action, moves = agents[actor].decide(state, budget).action, moves + 1
        else:
            return
        state = game.apply(state, action)
        yield Entry(actor, action), state


def play_out(
    game: TurnGame[Any],
    settings: Mapping[str, Any],
    agents: Sequence[Agent],
    seed: Seed,
    budget: Budget | None = None,
    most_moves: float = math.inf,
) -> Any:
    """Play one game from its start, and return its last state."""
    state, actions = game.start(settings), []
    try:
        for entry, after in play(game, state, agents, seed, budget, most_moves):
            state = after
            actions.append(entry.action)
    except CodeError as error:
        raise type(error)(f"{error} ({describe_moves(actions)})") from error.__cause__
    return state


def play_ticks(
    game: TickGame[Any],
    settings: Mapping[str, Any],
    agent: Agent,
    seed: Seed,
    budget: Budget,
    ticks: int | None = None,
) -> Any:
    """Play a tick game for one, and return its last state: at the end, or after `ticks`."""
    state, tick = game.start(settings), 0
    while game.outcome(state) is None and tick != ticks:
        try:
            action = agent.decide(state, budget).action
        except CodeError as error:
            raise type(error)(f"{error} (at tick {tick:,})") from error.__cause__
        state = game.step(state, (action,), tick_word(seed, tick))
        tick += 1
    return state


def play_series(
    game: TickGame[Any],
    settings: Mapping[str, Any],
    new_agent: Callable[[int], Agent],
    seed: Seed,
    games: int,
    budget: Budget,
    ticks: int | None = None,
) -> Iterator[Any]:
    """Yield the last state of each game. Each has its own seed, and a newly seeded agent."""
    for number in range(games):
        agent = new_agent(tick_word(seed, number))
        yield play_ticks(game, settings, agent, seed.child(number), budget, ticks)


def duel(
    game: TurnGame[Any],
    settings: Mapping[str, Any],
    agents: tuple[Agent, Agent],
    seed: Seed,
    games: int,
    budget: Budget | None = None,
) -> Iterator[Outcome]:
    """Yield each game's outcome with the first agent as seat 0.

    Games come in pairs on one seed with the seats changed, which cancels part of the luck.
    In a one-player game, each agent plays every seed and the higher score wins.
    """
    for number in range(games):
        if game.seats == 1:
            first, second = (
                _outcome(game, settings, [agent], seed.child(number), budget).scores[0]
                for agent in agents
            )
            yield Outcome((first, second), None if first == second else int(second > first))
        elif number % 2 == 0:
            yield _outcome(game, settings, agents, seed.child(number // 2), budget)
        else:
            swapped = _outcome(game, settings, agents[::-1], seed.child(number // 2), budget)
            winner = None if swapped.winner is None else 1 - swapped.winner
            yield Outcome(swapped.scores[::-1], winner)


def _outcome(
    game: TurnGame[Any],
    settings: Mapping[str, Any],
    agents: Sequence[Agent],
    seed: Seed,
    budget: Budget | None,
) -> Outcome:
    """A file's rules may let two agents repeat their moves for ever. That counts as a draw."""
    most_moves = MAX_STEPS if isinstance(game, FileGame) else math.inf
    last = play_out(game, settings, agents, seed, budget, most_moves)
    return game.outcome(last) or Outcome(game.scores(last))
