"""What the backgammon benchmarks share."""

import argparse
import dataclasses
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from agents.backgammon.levels import LEVELS
from agents.backgammon.network import SHIPPED
from agents.core import Agent
from agents.core.arena import play
from agents.core.estimates import Estimate
from agents.core.weights import load_weights, save_weights
from games.backgammon import BACKGAMMON, State
from games.core import Json, Seed


def parser_for_levels(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--weights", type=Path, default=SHIPPED)
    parser.add_argument("--record", action="store_true", help="write into the weights' header")
    return parser


def record(path: Path, figure: str, level: str, value: Estimate) -> None:
    weights = load_weights(path)
    entry = {"mean": round(value.mean, 3), "margin": round(value.margin, 3), "count": value.count}
    strength = weights.strength | {figure: weights.strength.get(figure, {}) | {level: entry}}
    save_weights(dataclasses.replace(weights, strength=strength), path)


def states(settings: Json, players: Sequence[Agent], seed: Seed) -> Iterator[State]:
    """Every state of one match or money session, the last included."""
    yield (start := BACKGAMMON.start(settings))
    yield from (state for _, state in play(BACKGAMMON, start, players, seed))


def self_play(settings: Json, player: Agent, name: str) -> Iterator[State]:
    """The states of one match after another, for as long as the caller takes them."""
    for number in itertools.count():
        yield from states(settings, (player, player), Seed.from_text(name).child(number))
