"""Weights of one learner compete: in pairs, or each by itself on the same seeds."""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from agents.core import Agent, Budget, Decision
from agents.core.arena import play_out
from agents.core.baselines import RandomAgent
from agents.core.estimates import Estimate, estimate, estimate_share
from agents.lab.experiment import Board
from agents.lab.subject import Subject
from games.core import CHANCE, InputError, Seed, get_game

_ROUNDS_ALONE, _ROUNDS_IN_PAIRS = 20, 50
# Without chance, two agents would repeat one game.
_RANDOM_MOVES = 2  # of each seat
# Untrained agents can go on for ever.
_MOST_MOVES = 20_000


def compete(
    subject: Subject, weights: Sequence[Path], seed: Seed
) -> Iterator[tuple[float, list[Estimate | None]]]:
    """After each encounter: the fraction done, and everyone's mean score or share of wins.

    An encounter of two is a pair of games on one seed with the seats changed. Draws count half.
    Raises InputError unless all the weights play on one board.
    """
    board, *others = map(subject.board_of, weights)
    if board is None or any(other != board for other in others):
        raise InputError("only weights for one game and one board can compete")
    game, count = get_game(board.game), len(weights)
    make_agent = subject.experiment_class().make_agent
    results: list[list[float]] = [[] for _ in weights]
    rounds = _ROUNDS_ALONE if game.seats == 1 else _whole_cycles(count - 1)
    summarise = estimate if game.seats == 1 else estimate_share
    for number in range(rounds):
        for first in range(count):
            luck, agent = seed.child(number), make_agent(weights[first], number)
            if game.seats == 1:
                results[first].append(game.scores(_play(board, [agent], luck))[0])
            else:
                second = (first + 1 + number % (count - 1)) % count
                rival = make_agent(weights[second], number)
                share = _share_of_pair(board, [agent, rival], luck.child(first))
                results[first].append(share)
                results[second].append(1 - share)
            done = (number * count + first + 1) / (rounds * count)
            yield done, [summarise(each) if each else None for each in results]


def _whole_cycles(rivals: int) -> int:
    """Everyone meets each rival equally often, unless there are more rivals than rounds."""
    return _ROUNDS_IN_PAIRS // rivals * rivals or _ROUNDS_IN_PAIRS


def _share_of_pair(board: Board, agents: list[Agent], seed: Seed) -> float:
    game, share = get_game(board.game), 0.0
    for seat, seated in enumerate((agents, agents[::-1])):
        outcome = game.outcome(_play(board, seated, seed))
        share += 0.5 if outcome is None or outcome.winner is None else outcome.winner == seat
    return share / 2


class _RandomOpening:
    """Plays the first moves of one seat at random, and leaves the rest to `agent`."""

    def __init__(self, at_random: Agent, agent: Agent) -> None:
        self._players = itertools.chain([at_random] * _RANDOM_MOVES, itertools.repeat(agent))

    def decide(self, state: Any, budget: Budget) -> Decision:
        return next(self._players).decide(state, budget)


def _play(board: Board, agents: Sequence[Agent], seed: Seed) -> Any:
    game = get_game(board.game)
    if game.actor(game.start(board.settings)) != CHANCE:
        at_random = RandomAgent(game, seed.commitment)
        agents = [_RandomOpening(at_random, agent) for agent in agents]
    return play_out(game, board.settings, agents, seed, most_moves=_MOST_MOVES)
