"""TD(λ) self-play: one network plays both sides, and learns each position's λ-return."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from agents.backgammon import network
from agents.backgammon._rounds import RoundLearner, between
from agents.backgammon.kernels import learning
from agents.backgammon.kernels.jit import Floats
from agents.backgammon.kernels.network import OUTCOMES
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS
from agents.core import Learner
from agents.core.presets import from_preset
from agents.core.weights import WeightFile
from games.backgammon import Position
from games.backgammon.kernels import BAR, HOME_POINTS, Board

_WARM_UP_STEPS = 300


@dataclass(frozen=True)
class Recipe:
    """Pairs go from their first value to their second as the run goes on."""

    games: int
    minutes: float | None = None  # when set, the run lasts this long instead
    width: int = 256  # units in the first hidden layer
    learning_rate: tuple[float, float] = (1e-3, 3e-6)
    weight_decay: float = 0.02
    trace_decay: tuple[float, float] = (0.7, 0.0)  # λ
    exploration: float = 0.02  # the share of plays made at random, to meet odd positions
    odd_starts: float = 0.1  # the share of games that begin with extra checkers sent back
    round_turns: int = 16384  # turns played, then shuffled and learned once
    batch: int = 256


PRESETS = {
    "default": Recipe(games=5_000_000),
    "lab": Recipe(games=60_000, width=128, learning_rate=(3e-3, 5e-5), round_turns=2048, batch=128),
}


def make_learner(*, seed: int, preset: str, minutes: float | None) -> Learner:
    return SelfPlayLearner(from_preset(PRESETS, preset, minutes), seed)


class SelfPlayLearner(RoundLearner[Recipe]):
    _checkpoint_kind = "backgammon-checkpoint/1"

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        self._layers = network.random_layers(recipe.width, np.random.default_rng(seed))
        self._gradients, self._means, self._squares = (
            network.empty_layers(recipe.width) for _ in range(3)
        )
        self._units = network.new_activations(self._layers)
        self._errors = network.new_activations(self._layers)
        self._choices = network.new_choices()

    def weights(self) -> WeightFile:
        return self._weight_file(network.KIND, self._layers._asdict())

    def _state(self) -> dict[str, Floats]:
        groups = {"": self._layers, "mean_": self._means, "square_": self._squares}
        return {
            prefix + name: array
            for prefix, layers in groups.items()
            for name, array in layers._asdict().items()
        }

    def _compile(self) -> None:
        SelfPlayLearner(dataclasses.replace(self._recipe, round_turns=1), self._seed)._round()

    def _round(self) -> tuple[int, float]:
        random = self._random()
        experience, turns = self._play(random)
        order = random.permutation(turns)
        squared = 0.0
        for start in range(0, turns, self._recipe.batch):
            batch = order[start : start + self._recipe.batch]
            boards, targets = experience.boards[batch], experience.targets[batch]
            squared += learning.add_gradients(
                self._layers, boards, targets, self._gradients, self._units, self._errors
            )
            self._step()
        return turns, squared

    def _play(self, random: np.random.Generator) -> tuple[learning.Experience, int]:
        recipe, usual_start = self._recipe, Position().board()
        rows = recipe.round_turns + learning.MAX_TURNS
        experience = learning.Experience(
            random.choice(len(ROLLS), rows, p=ROLL_CHANCES),
            random.random(rows),
            np.empty((rows, *usual_start.shape), np.int8),
            np.empty((rows, OUTCOMES), np.float32),
        )
        trace_decay = between(recipe.trace_decay, (1 - self._fraction()) ** 4)
        turns = 0
        while turns < recipe.round_turns:
            first = turns
            start = odd_start(random) if random.random() < recipe.odd_starts else usual_start
            turns = learning.play_game(
                self._layers,
                start,
                recipe.exploration,
                experience,
                first,
                self._units,
                self._choices,
            )
            targets, whims = experience.targets[first:turns], experience.whims[first:turns]
            learning.lambda_returns(targets, whims, recipe.exploration, trace_decay)
            self._games += 1
        return experience, turns

    def _step(self) -> None:
        self._steps += 1
        rate = between(self._recipe.learning_rate, (1 - self._fraction()) ** 2)
        rate *= min(1, self._steps / _WARM_UP_STEPS)
        for arrays in zip(self._layers, self._gradients, self._means, self._squares, strict=True):
            weights, gradient, mean, square = (array.ravel() for array in arrays)
            learning.adam_step(weights, gradient, mean, square, rate, self._recipe.weight_decay)


def odd_start(random: np.random.Generator) -> Board:
    """Self-play seldom reaches back games and long primes, but people steer into them."""
    board = Position().board()
    behind = random.integers(2)
    for side, most in ((behind, 8), (1 - behind, 2)):
        for _ in range(random.integers(most // 4, most + 1)):
            origin = random.choice(np.flatnonzero(board[side, : BAR - HOME_POINTS]))
            open_points = [p for p in range(BAR - HOME_POINTS, BAR) if not board[1 - side, BAR - p]]
            board[side, origin] -= 1
            board[side, random.choice(open_points)] += 1
    return board
