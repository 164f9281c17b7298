"""TD(λ) by self-play, in its forward view: the first stage of training the backgammon agent.

One network plays both sides. For any position it estimates the chances of the six outcomes, from
losing a backgammon to winning one. Each round of training does this:

1. Play some games, choosing for each roll the play that the network likes best (`play_game`).
2. Give each position a target, its λ-return: (1 − λ) times the network's estimate after that
   play, plus λ times the next position's target (`lambda_returns`).
3. Shuffle the positions, and move the estimates towards the targets by AdamW (`train_round`).

The network's forward and backward passes are in `kernels/`.
"""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from agents.backgammon import network
from agents.backgammon.kernels import OPTIONS, Doubles, Floats, Integers
from agents.backgammon.kernels.learning import adam_step, add_gradients
from agents.backgammon.kernels.network import OUTCOMES, Activations, Layers
from agents.backgammon.kernels.plays import (
    POINTS,
    ROLL_CHANCES,
    ROLLS,
    Choices,
    best_choice,
    evaluate_plays,
)
from agents.backgammon.training import RoundLearner, RoundRecipe, between, odd_start
from agents.core.learner import Arrays
from agents.core.weights import WeightFile
from games.backgammon import Position
from games.backgammon.kernels import BAR, CHECKERS, OFF, Board
from games.core.kernels import KernelCompiler

_MAX_TURNS = 400  # An untrained network's games can go on and on.
_WARM_UP_STEPS = 300

_kernel = KernelCompiler("agents.backgammon", "games.backgammon")(**OPTIONS)


class Recipe(RoundRecipe, frozen=True):
    """A setting with two values goes from the first to the second during the run."""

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


class Experience(NamedTuple):
    """One row per turn. `rolls` (of ROLLS) and `draws` (from 0 to 1) are drawn beforehand."""

    rolls: Integers
    draws: Doubles
    boards: Board
    targets: Floats


@_kernel
def play_game(
    layers: Layers,
    start: Board,
    exploration: float,
    experience: Experience,
    first: int,
    units: Activations,
    choices: Choices,
) -> int:
    """Record a game from row `first` on, and return the next free row.

    Each turn's target is the outcomes after its best play. A turn whose draw is below
    `exploration` goes on with a random play instead.
    """
    board = start
    for turn in range(first, first + _MAX_TURNS):
        for side in range(2):
            for place in range(BAR + 1):
                experience.boards[turn, side, place] = board[side, place]
        high, low = ROLLS[experience.rolls[turn], 0], ROLLS[experience.rolls[turn], 1]
        count = evaluate_plays(layers, experience.boards[turn], high, low, units, choices)
        chosen = best_choice(choices.outcomes, count, POINTS)
        for outcome in range(OUTCOMES):
            experience.targets[turn, outcome] = choices.outcomes[chosen, OUTCOMES - 1 - outcome]
        if experience.draws[turn] < exploration:
            chosen = int(experience.draws[turn] / exploration * count)
        board = choices.results[chosen]
        if board[1, OFF] == CHECKERS:
            return turn + 1
    return first + _MAX_TURNS


@_kernel
def lambda_returns(targets: Floats, draws: Doubles, exploration: float, trace_decay: float) -> None:
    """Turn one game's one-step targets into λ-returns: TD(λ) in its forward view.

    What follows a random play says nothing about best play, so the trace is cut there.
    """
    for turn in range(len(targets) - 2, -1, -1):
        if draws[turn] >= exploration:
            for outcome in range(OUTCOMES):
                later = targets[turn + 1, OUTCOMES - 1 - outcome]
                targets[turn, outcome] += trace_decay * (later - targets[turn, outcome])


class TdLambdaLearner(RoundLearner[Recipe]):
    checkpoint_kind = "backgammon-checkpoint/1"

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
        return self._network_file(network.KIND, self._layers._asdict())

    def _state(self) -> Arrays:
        groups = {"": self._layers, "mean_": self._means, "square_": self._squares}
        return {
            prefix + name: array
            for prefix, layers in groups.items()
            for name, array in layers._asdict().items()
        }

    def _compile(self) -> None:
        TdLambdaLearner(replace(self.recipe, round_turns=1), self.seed).train_round()

    def train_round(self) -> tuple[int, float]:
        random = self._random()
        experience, turns = self._play(random)
        order = random.permutation(turns)
        squared = 0.0
        for start in range(0, turns, self.recipe.batch):
            batch = order[start : start + self.recipe.batch]
            boards, targets = experience.boards[batch], experience.targets[batch]
            squared += add_gradients(
                self._layers, boards, targets, self._gradients, self._units, self._errors
            )
            self._step()
        return turns, squared

    def _play(self, random: np.random.Generator) -> tuple[Experience, int]:
        recipe, usual_start = self.recipe, Position().board()
        rows = recipe.round_turns + _MAX_TURNS
        experience = Experience(
            random.choice(len(ROLLS), rows, p=ROLL_CHANCES),
            random.random(rows),
            np.empty((rows, *usual_start.shape), np.int8),
            np.empty((rows, OUTCOMES), np.float32),
        )
        trace_decay = between(recipe.trace_decay, (1 - self.fraction) ** 4)
        turns = 0
        while turns < recipe.round_turns:
            first = turns
            start = odd_start(random) if random.random() < recipe.odd_starts else usual_start
            scratch = self._units, self._choices
            turns = play_game(self._layers, start, recipe.exploration, experience, first, *scratch)
            targets, draws = experience.targets[first:turns], experience.draws[first:turns]
            lambda_returns(targets, draws, recipe.exploration, trace_decay)
            self.games += 1
        return experience, turns

    def _step(self) -> None:
        self.steps += 1
        rate = between(self.recipe.learning_rate, (1 - self.fraction) ** 2)
        rate *= min(1, self.steps / _WARM_UP_STEPS)
        for arrays in zip(self._layers, self._gradients, self._means, self._squares, strict=True):
            weights, gradient, mean, square = (array.ravel() for array in arrays)
            adam_step(weights, gradient, mean, square, rate, self.recipe.weight_decay)
