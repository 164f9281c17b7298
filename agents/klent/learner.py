"""Alternates self-play with a frozen network and one pass of fitting, and keeps no data."""

import functools
import time
from collections.abc import Iterator
from typing import cast

import msgspec
import numpy as np

from agents.core import Progress
from agents.core.learner import COUNTS
from agents.core.weights import WeightFile
from agents.klent.architecture import random_parameters
from agents.klent.example import Example, find_example
from agents.klent.experience import batches
from agents.klent.extra import missing_extra
from agents.klent.margins import MarginSimulator
from agents.klent.network import KIND, Network, is_sound
from agents.klent.recipe import Recipe
from agents.klent.search import with_search
from agents.klent.selfplay import Choose, SelfPlay, without_search
from agents.klent.simulator import Simulator, get_simulator
from games.boards.grid.game import GridGame
from games.core import InputError, Json, get_game

_CHECKPOINT_KIND = "klent-checkpoint/1"
_SMALL_BOARDS_FIRST = 0.35  # of the run
_SMALL_BOARD_EVERY = 4  # iterations, after that
_COOLING = 0.6  # of the run
_WARMING_ITERATIONS = 3


class SelfPlayLearner:
    """Raises InputError without JAX, and while iterating if the weights diverge."""

    def __init__(self, recipe: Recipe, seed: int) -> None:
        if missing := missing_extra():
            raise InputError(missing)
        from agents.klent import fitting

        self.recipe, self._seed, self._fitting = recipe, seed, fitting
        self._settings = get_game(recipe.game).settings(recipe.settings)
        self._is_klent = recipe.method == "klent"
        self._objective = fitting.Objective(
            recipe.design, recipe.optimiser, recipe.masks_illegal, learns_q=self._is_klent
        )
        layout = get_simulator(recipe.game, self._settings).layout
        parameters = random_parameters(recipe.design, layout, np.random.default_rng(seed))
        self._fit = fitting.begin(self._objective, parameters)
        self._iterations, self._calls, self._seconds = 0, 0, 0.0
        self._metrics: dict[str, float] = {}
        self.example: Example | None = None

    @property
    def network(self) -> Network:
        parameters = {name: np.asarray(each) for name, each in self._fit.parameters.items()}
        return Network(self.recipe.game, self._settings, self.recipe.design, parameters)

    @property
    def fraction(self) -> float:
        """How much of the run is done."""
        return fraction_done(self._calls, self.recipe.calls, self._seconds, self.recipe.minutes)

    def __iter__(self) -> Iterator[Progress]:
        while self.fraction < 1:
            resumed = time.perf_counter()
            for is_complete in self._iteration():
                # One of the paper's iterations can take hours, and must not hold up a stop.
                if is_complete or (self.recipe.steps and time.perf_counter() > resumed + 1):
                    self._seconds += time.perf_counter() - resumed
                    totals = self._calls, self._seconds, self.fraction
                    yield Progress(*totals, self._metrics, unit="simulator calls")
                    resumed = time.perf_counter()
                    if self.fraction == 1:
                        return

    def weights(self) -> WeightFile:
        trained = {"trained": {"calls": self._calls, "seconds": round(self._seconds)}}
        return WeightFile(KIND, self.network.parameters, self._described() | trained, self._seed)

    def checkpoint(self) -> WeightFile:
        arrays = {str(index): each for index, each in enumerate(self._fitting.to_arrays(self._fit))}
        arrays["totals"] = np.array([self._iterations, self._calls, self._seconds])
        return WeightFile(_CHECKPOINT_KIND, arrays, self._described(), self._seed)

    def resume(self, checkpoint: WeightFile) -> None:
        own = self.checkpoint()
        check_checkpoint(checkpoint, own, {"totals": COUNTS})
        *arrays, totals = (checkpoint.arrays[name] for name in own.arrays)
        self._fit = self._fitting.from_arrays(self._fit, arrays)
        iterations, calls, self._seconds = totals.tolist()
        self._iterations, self._calls = int(iterations), int(calls)

    def _iteration(self) -> Iterator[bool]:
        """Yields False after each piece of work, and changes the learner only before True."""
        recipe, simulator = self.recipe, self._simulator()
        random = np.random.default_rng([self._seed, self._iterations])
        play = SelfPlay(simulator, recipe.boards, recipe.steps, random)
        choose = self._chooser(simulator, random)
        while not play.is_over:
            play.advance(choose, recipe.exploration)
            yield False
        # AlphaZero learns from each game's result.
        phase = play.finish(recipe.trace_decay if self._is_klent else 1, recipe.discount)
        fit, rate = self._fit, self._rate()
        symmetries = simulator.symmetries if recipe.augments else ()
        for batch in batches(phase.experience, recipe.batch, symmetries, random):
            fit = self._fitting.step(self._objective, simulator.layout, fit, batch, rate)
            fit.parameters["stem.bias"].block_until_ready()
            yield False
        if not all(is_sound(name, np.asarray(each)) for name, each in fit.parameters.items()):
            raise InputError("the run diverged: choose a lower learning rate")
        self._fit, self._metrics = fit, phase.metrics
        self._iterations, self._calls = self._iterations + 1, self._calls + play.calls
        self.example = find_example(simulator, play.first_board, phase)
        yield True

    def _chooser(self, simulator: Simulator, random: np.random.Generator) -> Choose:
        recipe, parameters = self.recipe, self._fit.parameters
        evaluate = functools.partial(
            self._fitting.evaluate, parameters, recipe.design, simulator.layout, recipe.chunk
        )
        if self._is_klent:
            return without_search(evaluate, recipe.alpha, recipe.beta, random)
        return with_search(simulator, evaluate, recipe.simulations, random)

    def _simulator(self) -> Simulator:
        recipe, settings = self.recipe, self._board()
        if weight := float(np.interp(self.fraction, (0, 1), recipe.margin_weights)):
            return MarginSimulator(cast(GridGame, get_game(recipe.game)), settings, weight)
        return get_simulator(recipe.game, settings)

    def _board(self) -> Json:
        """Small boards teach the same shapes for less, and their results come sooner."""
        sizes, early = self.recipe.smaller_sizes, self.fraction / _SMALL_BOARDS_FIRST
        visits, since = divmod(self._iterations, _SMALL_BOARD_EVERY)
        if not sizes or (early >= 1 and since):
            return self._settings
        return {"size": sizes[int(early * len(sizes)) if early < 1 else visits % len(sizes)]}

    def _rate(self) -> float:
        if not self.recipe.cools:
            return self.recipe.rate
        warmth = (self._iterations + 1) / _WARMING_ITERATIONS
        return self.recipe.rate * min(1, warmth, (1 - self.fraction) / _COOLING)

    def _described(self) -> Json:
        return recipe_json(msgspec.structs.replace(self.recipe, settings=self._settings))
