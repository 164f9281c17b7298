"""The second stage of training: a self-taught network grows, and learns from its own search."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agents.backgammon import network
from agents.backgammon._lookahead import TABLES, Tables, lambda_targets
from agents.backgammon._rounds import Arrays, RoundLearner, between
from agents.backgammon._soap import Soap
from agents.backgammon.kernels.jit import Floats
from agents.backgammon.kernels.learning import adam_step
from agents.backgammon.kernels.network import CONTACT, OUTCOMES, RACE, Layers
from agents.backgammon.kernels.plays import POINTS
from agents.backgammon.kernels.refining import add_pair_gradients
from agents.backgammon.kernels.structure import ALL_INPUTS
from agents.core import Learner
from agents.core.checkpoints import COUNTS
from agents.core.presets import from_preset
from agents.core.weights import WeightFile, load_weights
from games.backgammon.kernels import BAR, CHECKERS, Board
from games.core import InputError, Json

_ROUND_TURNS = 32
_PRUNER_TURNS = 4  # of all tables, for one step of the pruner
_RACE_EVERY = 6  # few lessons are races, so that network steps less often
_WARM_UP_STEPS = 200
_PRUNER_SHARE = 0.2  # the most of a timed run that goes to starting a pruner off


@dataclass(frozen=True)
class Recipe:
    """Pairs go from their first value to their second as the run goes on."""

    games: int
    minutes: float | None = None  # when set, the run lasts this long instead
    # An odd number of blocks keeps the rows of the first layer from sharing cache sets.
    width: int = 640
    pruner_games: int = 20_000  # played first, at one ply, if there is no pruner yet
    pruner_rate: tuple[float, float] = (3e-3, 2e-4)
    learning_rate: tuple[float, float] = (2.4e-3, 0.0)
    weight_decay: float = 0.03
    trace_decay: float = 0.6  # λ
    contrast: float = 8.0  # the weight of a pair's difference in the loss
    memory: int = 1_000_000  # pairs kept
    batch: int = 2048  # pairs
    steps_a_round: int = 10


PRESETS = {
    "default": Recipe(games=130_000),
    "lab": Recipe(games=8000, pruner_games=6000, memory=100_000),
}


def make_learner(
    *, seed: int, preset: str, minutes: float | None, start: Path | None = None
) -> Learner:
    return Refiner(from_preset(PRESETS, preset, minutes), seed, start)


class Refiner(RoundLearner[Recipe]):
    """Improves the network in `start`, or the shipped one."""

    _checkpoint_kind = "backgammon-refiner-checkpoint/1"
    _ranges = {"counts": COUNTS, "pairs": (0, CHECKERS), "tables": (0, CHECKERS)}

    def __init__(self, recipe: Recipe, seed: int, start: Path | None = None) -> None:
        super().__init__(recipe, seed)
        random, self._start = np.random.default_rng(seed), start
        begun, origin = network.load_layers(start), load_weights(start or network.SHIPPED)
        self._origin = {"recipe": origin.recipe, "seed": origin.seed}
        self._pruner_games = 0 if isinstance(begun, network.RefinedLayers) else recipe.pruner_games
        self._layers = _grown(begun, recipe.width, random)
        self._gradients = network.empty_layers(recipe.width, ALL_INPUTS)
        self._optimisers = [[Soap(layer[net]) for layer in self._layers] for net in (RACE, CONTACT)]
        self._pruner_averages = np.zeros((2, self._layers.pruner.size), np.float32)
        self._scratch = [network.new_activations(self._layers) for _ in range(2)]
        self._tables = Tables(self._layers)
        self._pairs = np.zeros((recipe.memory, 2, 2, BAR + 1), np.int8)
        self._targets = np.zeros((recipe.memory, 2, OUTCOMES), np.float32)
        self._counts = np.zeros(2, np.int64)  # of pairs ever stored, and of rounds

    def weights(self) -> WeightFile:
        return self._weight_file(network.REFINED_KIND, network.named_arrays(self._layers))

    def _recipe_json(self) -> Json:
        return super()._recipe_json() | {"start": self._origin}

    def _state(self) -> Arrays:
        optimisers = [array for net in self._optimisers for soap in net for array in soap.state]
        return {
            **network.named_arrays(self._layers),
            **{f"gradient_{name}": array for name, array in self._gradients._asdict().items()},
            **{f"optimiser_{number}": array for number, array in enumerate(optimisers)},
            "pruner_averages": self._pruner_averages,
            "tables": self._tables.boards,
            "pairs": self._pairs,
            "targets": self._targets,
            "counts": self._counts,
        }

    def _compile(self) -> None:
        tiny = {"pruner_games": 0, "memory": 1, "batch": 1, "steps_a_round": 1}
        Refiner(dataclasses.replace(self._recipe, **tiny), self._seed, self._start)._round()  # type: ignore[arg-type]

    def _round(self) -> tuple[int, float]:
        self._counts[1] += 1
        random = np.random.default_rng([self._seed, self._counts[1]])
        quick, turns = self._pruner_start_left() > 0, []
        for turn in range(1, _ROUND_TURNS + 1):
            if quick:
                self._games += self._tables.quick_turn(random)
            else:
                turns.append(self._tables.turn(random))
            if turn % _PRUNER_TURNS == 0:
                self._step_pruner()
        if quick:
            return _ROUND_TURNS * TABLES, 0.0
        pairs, deep, corrections, ended = map(np.array, zip(*turns, strict=True))
        self._games += int(ended.sum())
        self._remember(pairs, lambda_targets(deep, corrections, ended, self._recipe.trace_decay))
        for _ in range(self._recipe.steps_a_round):
            self._step(random)
        return ended.size, float(np.square(corrections @ POINTS).sum())

    def _remember(self, pairs: Board, targets: Floats) -> None:
        count = _ROUND_TURNS * TABLES
        rows = (self._counts[0] + np.arange(count)) % self._recipe.memory
        self._pairs[rows] = pairs.reshape(count, *pairs.shape[2:])
        self._targets[rows] = targets.reshape(count, *targets.shape[2:])
        self._counts[0] += count

    def _step(self, random: np.random.Generator) -> None:
        recipe, stored = self._recipe, min(self._counts[0], self._recipe.memory)
        batch = random.integers(stored, size=recipe.batch)
        boards = self._pairs[batch].reshape(-1, 2, BAR + 1)
        targets = self._targets[batch].reshape(-1, OUTCOMES)
        add_pair_gradients(
            Layers(*self._layers), boards, targets, recipe.contrast, self._gradients, *self._scratch
        )
        self._steps += 1
        rate = between(recipe.learning_rate, 1 - self._fraction())
        rate *= min(1, self._steps / _WARM_UP_STEPS)
        for net in (CONTACT,) if self._steps % _RACE_EVERY else (CONTACT, RACE):
            for soap, gradient in zip(self._optimisers[net], self._gradients, strict=True):
                soap.step(gradient[net], rate, recipe.weight_decay)

    def _pruner_start_left(self) -> float:
        """Falls from 1 to 0 while the games teach only a new pruner."""
        done = self._games / self._pruner_games if self._pruner_games else 1
        if self._recipe.minutes:
            done = max(done, self._fraction() / _PRUNER_SHARE)
        return max(0, 1 - done)

    def _step_pruner(self) -> None:
        weights, gradient = self._layers.pruner.ravel(), self._tables.pruner_gradient.ravel()
        rate = between(self._recipe.pruner_rate, self._pruner_start_left())
        mean, square = self._pruner_averages
        adam_step(weights, gradient, mean, square, rate, self._recipe.weight_decay)


def _grown(start: Layers, width: int, random: np.random.Generator) -> network.RefinedLayers:
    """Nearly the same function, with the weightiest first-layer units split, and with a pruner."""
    if (needed := start.first.shape[-1]) > width:
        raise InputError(
            "the network to start from has %(needed)s units, more than %(width)s",
            needed=needed,
            width=width,
        )
    layers = network.empty_refined_layers(width)
    for net in (RACE, CONTACT):
        first, second = start.first[net], start.second[net]
        weightiest = np.argsort(-np.linalg.norm(second[:-1], axis=1))
        sources = np.resize(weightiest, width)
        layers.first[net, : len(first)] = first[:, sources]
        layers.first[net] += random.normal(0, 0.003, layers.first[net].shape)
        layers.second[net, :-1] = second[sources] / np.bincount(sources)[sources, None]
    layers.second[:, -1], layers.last[:] = start.second[:, -1], start.last
    if isinstance(start, network.RefinedLayers):
        layers.pruner[:] = start.pruner
    else:
        layers.pruner[:] = random.normal(0, 0.1, layers.pruner.shape)
    return layers
