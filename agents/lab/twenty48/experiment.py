"""An n-tuple run: a game to watch, its tuples and a step to study."""

from pathlib import Path

import numpy as np

from agents.core import Agent
from agents.core.weights import load_weights
from agents.lab.exhibition import Exhibition
from agents.lab.experiment import Experiment
from agents.lab.subjects.twenty48 import SHAPES, SUBJECT
from agents.lab.twenty48.learner import WatchedLearner
from agents.twenty48.heuristic import HeuristicValuer
from agents.twenty48.learned import LearnedValuer
from agents.twenty48.learner import Recipe
from agents.twenty48.network import KIND, load_network
from agents.twenty48.search import Expectimax
from games.core import InputError, Json
from games.core.phrases import Numeral

_TURNS_PER_SECOND = 20
_LAST_SHARE_OF_RATE = 0.1
# Twice the shipped network. A file of a few kilobytes could otherwise claim a gigabyte.
_MOST_WEIGHTS = 100_000_000


class _CompactExhibition(Exhibition):
    def _view(self) -> str:
        """The score, a space, and each cell's exponent in base 36."""
        digits = (np.base_repr(max(tile.bit_length() - 1, 0), 36) for tile in self._state.cells)
        return f"{self._state.score} {''.join(digits)}"


class TupleExperiment(Experiment):
    learner: WatchedLearner

    def __init__(self, values: Json, seed: int) -> None:
        self._shapes = SHAPES[values["tuples"]]
        recipe = Recipe(
            self._shapes,
            moves=values["million_moves"] * 1_000_000,
            trace=values["trace_decay"],
            step=values["learning_rate"],
            last_step=values["learning_rate"] * _LAST_SHARE_OF_RATE,
            coherence=values["method"] == "tc",
            optimism=float(values["optimism"]),
        )
        self.learner = WatchedLearner(recipe, seed)
        self._exhibition = _CompactExhibition(
            "2048", SUBJECT.game_settings, _TURNS_PER_SECOND, seed
        )

    def scene(self, seconds: float) -> Json:
        game = self._exhibition.scene(self.learner.values, seconds)
        return game | {"shapes": self._shapes, "largest_tiles": self.learner.largest_tiles()}

    def step(self) -> Json:
        return self.learner.step()

    @classmethod
    def check_weights(cls, path: Path) -> None:
        if 8 * np.size(load_weights(path, KIND).arrays.get("present", ())) > _MOST_WEIGHTS:
            raise InputError(
                "the network has more than %(most_weights)s weights",
                most_weights=Numeral(_MOST_WEIGHTS),
            )
        load_network(path)

    @classmethod
    def make_agent(cls, path: Path, seed: int) -> Agent:
        return Expectimax([LearnedValuer(load_network(path)), HeuristicValuer()], plies=1)
