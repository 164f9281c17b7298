"""The second stage of training: a self-taught network grows, and learns from its own search."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from agents.backgammon import network
from agents.backgammon._lookahead import TABLES, Tables, lambda_targets
from agents.backgammon._rounds import Arrays, RoundLearner, between, chosen_recipe
from agents.backgammon._soap import Soap
from agents.backgammon.kernels.jit import Floats
from agents.backgammon.kernels.learning import adam_step
from agents.backgammon.kernels.network import CONTACT, OUTCOMES, RACE, Layers
from agents.backgammon.kernels.plays import POINTS
from agents.backgammon.kernels.refining import add_pair_gradients
from agents.backgammon.kernels.structure import ALL_INPUTS
from agents.core import Learner
from agents.core.weights import WeightFile
from games.backgammon.kernels import BAR, Board

FIRST_STAGE = Path(__file__).with_name("first-stage.npz")

_ROUND_TURNS = 32
_PRUNER_TURNS = 4  # of all tables, for one step of the pruner
_RACE_EVERY = 6  # few lessons are races, so that network steps less often
_WARM_UP_STEPS = 200


@dataclass(frozen=True)
class Recipe:
    """Pairs go from their first value to their second as the run goes on."""

    games: int
    minutes: float | None = None  # when set, the run lasts this long instead
    # An odd number of blocks keeps the rows of the first layer from sharing cache sets.
    width: int = 640
    pruner_games: int = 20_000  # played first, at one ply, to start the pruner off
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
    "lab": Recipe(games=8000, width=384, pruner_games=6000, memory=100_000),
}


def make_learner(*, seed: int, preset: str, minutes: float | None) -> Learner:
    return Refiner(chosen_recipe(PRESETS, preset, minutes), seed)


class Refiner(RoundLearner[Recipe]):
    _checkpoint_kind = "backgammon-refiner-checkpoint/1"

    def __init__(self, recipe: Recipe, seed: int, start: Path = FIRST_STAGE) -> None:
        super().__init__(recipe, seed)
        random, self._start = np.random.default_rng(seed), start
        self._layers = _grown(network.load_layers(start), recipe.width, random)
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
        quick, turns = self._games < self._recipe.pruner_games, []
        for turn in range(1, _ROUND_TURNS + 1):
            if quick:
                self._games += self._tables.quick_turn(random)
            else:
                turns.append(self._tables.turn(random))
            if turn % _PRUNER_TURNS == 0:
                self._step_pruner(quick)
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

    def _step_pruner(self, quick: bool) -> None:
        """Its rate falls while it starts off, and then stays low."""
        left = 1 - self._games / self._recipe.pruner_games if quick else 0
        weights, gradient = self._layers.pruner.ravel(), self._tables.pruner_gradient.ravel()
        rate = between(self._recipe.pruner_rate, left)
        adam_step(weights, gradient, *self._pruner_averages, rate, self._recipe.weight_decay)


def _grown(start: Layers, width: int, random: np.random.Generator) -> network.RefinedLayers:
    """Nearly the same function, with the weightiest first-layer units split, and a new pruner."""
    layers = network.empty_refined_layers(width)
    for net in (RACE, CONTACT):
        first, second = start.first[net], start.second[net]
        weightiest = np.argsort(-np.linalg.norm(second[:-1], axis=1))
        sources = np.resize(weightiest, width)
        layers.first[net, : len(first)] = first[:, sources]
        layers.first[net] += random.normal(0, 0.003, layers.first[net].shape)
        layers.second[net, :-1] = second[sources] / np.bincount(sources)[sources, None]
    layers.second[:, -1], layers.last[:] = start.second[:, -1], start.last
    layers.pruner[:] = random.normal(0, 0.1, layers.pruner.shape)
    return layers
