"""Weights of one learner compete: in pairs, or each by itself on the same seeds."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from agents.core import Agent, Budget
from agents.core.arena import Estimate, estimate, estimate_share
from agents.lab.experiment import Board
from agents.lab.subject import Subject
from games.core import InputError, Seed, get_game, resolve_chance

_ROUNDS_ALONE, _ROUNDS_IN_PAIRS = 20, 50
# Without chance, two agents would repeat one game.
_RANDOM_PLIES = 4
# Untrained agents can dither for ever.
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


def _play(board: Board, agents: list[Agent], seed: Seed) -> Any:
    game = get_game(board.game)
    state, draws = resolve_chance(game, game.start(board.settings), seed)
    opening, random_plies = random.Random(seed.commitment), 0 if draws else _RANDOM_PLIES
    for move in range(_MOST_MOVES):
        if (seat := game.actor(state)) is None:
            break
        if move < random_plies:
            action = opening.choice(game.legal_actions(state))
        else:
            action = agents[seat].decide(state, Budget()).action
        state, _ = resolve_chance(game, game.apply(state, action), seed)
    return state
