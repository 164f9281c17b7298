"""The second stage of training the backgammon agent: the network learns from its own search.

A network from `td_lambda` is first made wider (`_grown`). Then each round does this:

1. Play on in many games at once. Each turn gives a pair of positions: the results of the
   network's best play and of a rival. Both are valued at two plies, as the mean over all 21
   replies, so no dice noise is left in those values (`ParallelGames.turn`).
2. Add to each pair what the later turns of its game found out (`lambda_targets`), and keep it in
   a replay memory.
3. Fit batches from that memory by SOAP. The loss stresses the difference within a pair, since
   choosing a play rests on that alone (`_step`).

Meanwhile a small second network, the pruner, learns to rank the plays of a roll as the large one
does. The search uses it to skip most of them.
"""

from pathlib import Path

import numpy as np
from msgspec.structs import replace

from agents.backgammon import network
from agents.backgammon.evaluators import RefinedEvaluator, mean_over_rolls
from agents.backgammon.kernels import Floats
from agents.backgammon.kernels.inputs import in_contact
from agents.backgammon.kernels.learning import adam_step
from agents.backgammon.kernels.network import BLOCK, CONTACT, OUTCOMES, RACE, Layers
from agents.backgammon.kernels.plays import POINTS, ROLL_CHANCES, ROLLS
from agents.backgammon.kernels.refining import add_pair_gradients, pick_rivals
from agents.backgammon.kernels.structure import ALL_INPUTS
from agents.backgammon.soap import Soap
from agents.backgammon.training import RoundLearner, RoundRecipe, between, odd_start
from agents.core.learner import COUNTS, Arrays
from agents.core.weights import WeightFile, load_weights
from games.backgammon import Position
from games.backgammon.kernels import BAR, CHECKERS, MAX_PLAYS, OFF, Board
from games.core import InputError, Json

GAMES = 64
_MARGIN = 2.5
_NEXT_RIVAL = 0.45  # the chance that the rival is the next play down, and again for the one after
_ODD_STARTS = 0.1
_EXPLORATION = 0.15  # the share of turns that go on with the worse play of the pair
_RACE_DROPOUT = 0.08  # a turn's chance of ending a race early: races are easy to learn

_ROUND_TURNS = 32
_PRUNER_TURNS = 4  # of all games, for one step of the pruner
_RACE_EVERY = 6  # few pairs are races, so that network steps less often
_WARM_UP_STEPS = 200
_PRUNER_SHARE = 0.2  # the most of a timed run that goes to starting a pruner off


class Recipe(RoundRecipe, frozen=True):
    """A setting with two values goes from the first to the second during the run."""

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
    # For a network that has been through the default: a high rate would undo what it knows.
    "further": Recipe(games=100_000, learning_rate=(7e-4, 0.0), steps_a_round=6),
    "lab": Recipe(games=8000, pruner_games=6000, memory=100_000),
}


class ParallelGames:
    """Games played side by side. A finished one starts again at once. Boards are the mover's."""

    def __init__(self, layers: network.RefinedLayers) -> None:
        self.boards = np.array([Position().board()] * GAMES)
        self.pruner_gradient = network.aligned_zeros(layers.pruner.shape)
        self._layers, self._evaluator = Layers(*layers), RefinedEvaluator(layers, _MARGIN)
        self._scratch = (
            network.new_activations(layers),
            network.new_choices(),
            network.new_pruner(layers.pruner),
            self.pruner_gradient,
            np.zeros(MAX_PLAYS, np.float32),
            network.aligned_zeros((3, BLOCK)),
        )

    def quick_turn(self, random: np.random.Generator) -> int:
        """A turn at one ply, which teaches only the pruner. Returns how many games it ended."""
        return int(self._go_on(self._pairs(random)[:, 0], random).sum())

    def turn(self, random: np.random.Generator) -> tuple[Board, Floats, Floats, Floats]:
        """By game: the pair, its two-ply outcomes, what those add to the network's own outcomes
        for the play that was made, and whether the game ended."""
        pairs = self._pairs(random)
        shallow = self._evaluator.outcomes(pairs.reshape(-1, 2, BAR + 1)).reshape(GAMES, 2, -1)
        forced = (pairs[:, 0] == pairs[:, 1]).all(axis=(1, 2))
        wanted = pairs[:, :, 1, OFF] < CHECKERS
        wanted[forced, 1] = False
        deep = shallow.copy()
        if wanted.any():
            _, replies = self._evaluator.replies(pairs[wanted], POINTS)
            deep[wanted] = mean_over_rolls(replies)[:, ::-1]
        deep[forced, 1] = deep[forced, 0]
        explores = random.random(GAMES) < _EXPLORATION
        made = np.arange(GAMES), (deep @ POINTS).argmin(axis=1) ^ explores
        return pairs, deep, deep[made] - shallow[made], self._go_on(pairs[made], random)

    def _pairs(self, random: np.random.Generator) -> Board:
        rolls = random.choice(len(ROLLS), GAMES, p=ROLL_CHANCES)
        ranks = random.geometric(1 - _NEXT_RIVAL, GAMES)
        pairs = np.empty((GAMES, 2, 2, BAR + 1), np.int8)
        pick_rivals(self._layers, self.boards, rolls, ranks, *self._scratch, pairs)
        return pairs

    def _go_on(self, boards: Board, random: np.random.Generator) -> Floats:
        self.boards[:] = boards
        ended = boards[:, 1, OFF] == CHECKERS
        for game in np.flatnonzero(random.random(GAMES) < _RACE_DROPOUT):
            ended[game] |= not in_contact(boards[game])
        for game in np.flatnonzero(ended):
            odd = random.random() < _ODD_STARTS
            self.boards[game] = odd_start(random) if odd else Position().board()
        return np.asarray(ended, np.float32)


def lambda_targets(deep: Floats, corrections: Floats, ended: Floats, trace_decay: float) -> Floats:
    """Add to each turn's pair the corrections that later turns of its game brought.

    This is the λ-return with the luck taken out. Both plays get the same amount, which leaves
    their difference free of noise.
    """
    targets, later = deep.copy(), np.zeros((GAMES, OUTCOMES), np.float32)
    for turn in range(len(deep) - 1, -1, -1):
        later = trace_decay * (1 - ended[turn, :, None]) * later[:, ::-1]
        targets[turn] += later[:, None] * (deep[turn] > 0)
        later += corrections[turn]
    return targets / targets.sum(axis=-1, keepdims=True)  # type: ignore[no-any-return]


class Refiner(RoundLearner[Recipe]):
    """Improves the network in `start`, or the shipped one."""

    checkpoint_kind = "backgammon-refiner-checkpoint/1"
    ranges = {"counts": COUNTS, "pairs": (0, CHECKERS), "tables": (0, CHECKERS)}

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
        self._playing = ParallelGames(self._layers)
        self._pairs = np.zeros((recipe.memory, 2, 2, BAR + 1), np.int8)
        self._targets = np.zeros((recipe.memory, 2, OUTCOMES), np.float32)
        self._counts = np.zeros(2, np.int64)  # of pairs ever stored, and of rounds

    def weights(self) -> WeightFile:
        return self._network_file(network.REFINED_KIND, network.named_arrays(self._layers))

    def _stored_recipe(self) -> Json:
        return super()._stored_recipe() | {"start": self._origin}

    def _state(self) -> Arrays:
        optimisers = [array for net in self._optimisers for soap in net for array in soap.state]
        return {
            **network.named_arrays(self._layers),
            **{f"gradient_{name}": array for name, array in self._gradients._asdict().items()},
            **{f"optimiser_{number}": array for number, array in enumerate(optimisers)},
            "pruner_averages": self._pruner_averages,
            "tables": self._playing.boards,
            "pairs": self._pairs,
            "targets": self._targets,
            "counts": self._counts,
        }

    def _compile(self) -> None:
        tiny = {"pruner_games": 0, "memory": 1, "batch": 1, "steps_a_round": 1}
        Refiner(replace(self.recipe, **tiny), self.seed, self._start).train_round()

    def train_round(self) -> tuple[int, float]:
        self._counts[1] += 1
        random = np.random.default_rng([self.seed, self._counts[1]])
        quick, turns = self._pruner_start_left() > 0, []
        for turn in range(1, _ROUND_TURNS + 1):
            if quick:
                self.games += self._playing.quick_turn(random)
            else:
                turns.append(self._playing.turn(random))
            if turn % _PRUNER_TURNS == 0:
                self._step_pruner()
        if quick:
            return _ROUND_TURNS * GAMES, 0.0
        pairs, deep, corrections, ended = map(np.array, zip(*turns, strict=True))
        self.games += int(ended.sum())
        self._remember(pairs, lambda_targets(deep, corrections, ended, self.recipe.trace_decay))
        for _ in range(self.recipe.steps_a_round):
            self._step(random)
        return ended.size, float(np.square(corrections @ POINTS).sum())

    def _remember(self, pairs: Board, targets: Floats) -> None:
        count = _ROUND_TURNS * GAMES
        rows = (self._counts[0] + np.arange(count)) % self.recipe.memory
        self._pairs[rows] = pairs.reshape(count, *pairs.shape[2:])
        self._targets[rows] = targets.reshape(count, *targets.shape[2:])
        self._counts[0] += count

    def _step(self, random: np.random.Generator) -> None:
        recipe, stored = self.recipe, min(self._counts[0], self.recipe.memory)
        batch = random.integers(stored, size=recipe.batch)
        boards = self._pairs[batch].reshape(-1, 2, BAR + 1)
        targets = self._targets[batch].reshape(-1, OUTCOMES)
        add_pair_gradients(
            Layers(*self._layers), boards, targets, recipe.contrast, self._gradients, *self._scratch
        )
        self.steps += 1
        rate = between(recipe.learning_rate, 1 - self.fraction)
        rate *= min(1, self.steps / _WARM_UP_STEPS)
        for net in (CONTACT,) if self.steps % _RACE_EVERY else (CONTACT, RACE):
            for soap, gradient in zip(self._optimisers[net], self._gradients, strict=True):
                soap.step(gradient[net], rate, recipe.weight_decay)

    def _pruner_start_left(self) -> float:
        """Falls from 1 to 0 while the games teach only a new pruner."""
        done = self.games / self._pruner_games if self._pruner_games else 1
        if self.recipe.minutes:
            done = max(done, self.fraction / _PRUNER_SHARE)
        return max(0, 1 - done)

    def _step_pruner(self) -> None:
        weights, gradient = self._layers.pruner.ravel(), self._playing.pruner_gradient.ravel()
        rate = between(self.recipe.pruner_rate, self._pruner_start_left())
        mean, square = self._pruner_averages
        adam_step(weights, gradient, mean, square, rate, self.recipe.weight_decay)


def _grown(start: Layers, width: int, random: np.random.Generator) -> network.RefinedLayers:
    """Nearly the same function, with the strongest first-layer units split, and with a pruner."""
    if (needed := start.first.shape[-1]) > width:
        raise InputError(
            "the network to start from has %(needed)s units, more than %(width)s",
            needed=needed,
            width=width,
        )
    layers = network.empty_refined_layers(width)
    for net in (RACE, CONTACT):
        first, second = start.first[net], start.second[net]
        strongest = np.argsort(-np.linalg.norm(second[:-1], axis=1))
        sources = np.resize(strongest, width)
        layers.first[net, : len(first)] = first[:, sources]
        layers.first[net] += random.normal(0, 0.003, layers.first[net].shape)
        layers.second[net, :-1] = second[sources] / np.bincount(sources)[sources, None]
    layers.second[:, -1], layers.last[:] = start.second[:, -1], start.last
    if isinstance(start, network.RefinedLayers):
        layers.pruner[:] = start.pruner
    else:
        layers.pruner[:] = random.normal(0, 0.1, layers.pruner.shape)
    return layers
