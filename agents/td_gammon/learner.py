"""TD-Gammon's way of learning: TD(λ) with eligibility traces, one update after every move."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from agents.backgammon._rounds import Arrays, RoundLearner, between
from agents.backgammon.kernels.jit import Integers
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS
from agents.backgammon.network import MAX_WEIGHT, aligned_zeros
from agents.core import Learner
from agents.core.presets import from_preset
from agents.core.weights import WeightFile
from agents.td_gammon import network
from agents.td_gammon.kernels.learning import learn_game
from agents.td_gammon.kernels.network import OUTPUTS
from agents.td_gammon.versions import VERSIONS
from games.backgammon import Position
from games.backgammon.kernels import empty_plays
from games.core import InputError
from games.core.phrases import Numeral

_ROUND_TURNS = 8192
# An untrained network's games can go on and on.
_MAX_TURNS = 2000
_OPENING_ROLLS = np.flatnonzero(ROLLS[:, 0] != ROLLS[:, 1])


@dataclass(frozen=True)
class Recipe:
    """Raises InputError for a value out of range."""

    games: int
    minutes: float | None = None  # when set, the run lasts this long instead
    hidden_units: int = 40
    features: bool = True  # the hand-made inputs of versions 1.0 and later
    learning_rate: float = 0.1  # α
    trace_decay: float = 0.0  # λ
    final_rate_share: float = 0.05  # α falls in a straight line to this share of itself

    def __post_init__(self) -> None:
        limits = {
            "games": (1, 1_000_000_000),
            "hidden_units": (1, network.MAX_HIDDEN_UNITS),
            "learning_rate": (1e-6, 10),
            "trace_decay": (0, 1),
            "final_rate_share": (0, 1),
        }
        for name, (least, most) in limits.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(
                    "%(name)s must be from %(least)s to %(most)s",
                    name=name,
                    least=Numeral(least),
                    most=Numeral(most),
                )


PRESETS = {
    name: Recipe(
        version.games,
        hidden_units=version.hidden_units,
        features=name != "0.0",
        trace_decay=0.7 if name in ("0.0", "1.0") else 0.0,
    )
    for name, version in VERSIONS.items()
}
PRESETS |= {
    "3.1-short": dataclasses.replace(PRESETS["3.1"], games=1_000_000),
    "default": PRESETS["0.0"],
    "lab": Recipe(games=200_000, trace_decay=0.7),
}


def make_learner(*, seed: int, preset: str, minutes: float | None) -> Learner:
    return TraceLearner(from_preset(PRESETS, preset, minutes), seed)


class TraceLearner(RoundLearner[Recipe]):
    """Iterating raises InputError if the weights diverge."""

    _checkpoint_kind = "td-gammon-checkpoint/1"

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        random = np.random.default_rng(seed)
        layers = network.random_layers(recipe.hidden_units, recipe.features, random)
        self._net = network.packed(layers)
        self._traces = aligned_zeros((OUTPUTS, *self._net.weights.shape))
        self._starts = np.array([Position().board()] * 2)
        self._errors, self._plays = np.zeros(OUTPUTS, np.float32), empty_plays()

    def weights(self) -> WeightFile:
        return self._weight_file(network.KIND, network.unpacked(self._net)._asdict())

    def _state(self) -> Arrays:
        return {"weights": self._net.weights}

    def _compile(self) -> None:
        self._game(np.zeros(0, np.int64), 0.0)

    def _round(self) -> tuple[int, float]:
        recipe, random = self._recipe, self._random()
        rate = recipe.learning_rate * between((recipe.final_rate_share, 1), self._fraction())
        rolls = random.choice(len(ROLLS), _ROUND_TURNS + _MAX_TURNS, p=ROLL_CHANCES)
        openings = random.choice(_OPENING_ROLLS, _ROUND_TURNS)
        turns, squared = 0, 0.0
        while turns < _ROUND_TURNS and self._fraction() < 1:
            rolls[turns] = openings[turns]
            played, missed = self._game(rolls[turns : turns + _MAX_TURNS], rate)
            turns, squared = turns + played, squared + missed
            self._games += 1
        if not (np.abs(self._net.weights) < MAX_WEIGHT).all():
            raise InputError("the run diverged: choose a lower learning rate or trace decay")
        return turns, squared

    def _game(self, rolls: Integers, rate: float) -> tuple[int, float]:
        if trace_decay := float(self._recipe.trace_decay):
            self._traces.fill(0)
        boards, colour, scratch = self._starts.copy(), self._games % 2, (self._errors, self._plays)
        return learn_game(
            self._net, boards, colour, rolls, rate, trace_decay, self._traces, *scratch
        )
