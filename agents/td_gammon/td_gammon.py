"""TD-Gammon (Tesauro, 1992): TD(λ) with eligibility traces, and an update after every move.

The network plays itself, always choosing the play whose result it rates highest. After each move,
for each of its four outputs Y:

    error = Y(new position) − Y(old position)    at the end, the result replaces the first
    trace = λ·trace + the gradient of Y(old position)
    weights += α·error·trace

`learn_game` is that loop. The network's passes and the arithmetic on its weights are in `kernels/`.
"""

import numpy as np
from msgspec.structs import replace

from agents.backgammon.kernels import Floats, Integers
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS, list_plays, write_result
from agents.backgammon.network import MAX_WEIGHT, aligned_zeros
from agents.backgammon.training import RoundLearner, RoundRecipe, between
from agents.core.learner import Arrays
from agents.core.weights import WeightFile
from agents.td_gammon import network
from agents.td_gammon.kernels import inner, kernel
from agents.td_gammon.kernels.learning import add_gradient, follow_traces
from agents.td_gammon.kernels.network import OUTPUTS, PAYOFFS, Net, best_play, forward
from agents.td_gammon.versions import VERSIONS
from games.backgammon import Position
from games.backgammon.kernels import CHECKERS, OFF, Board, Plays, empty_plays
from games.core import InputError

_ROUND_TURNS = 8192
# An untrained network's games can go on and on.
_MAX_TURNS = 2000
_OPENING_ROLLS = np.flatnonzero(ROLLS[:, 0] != ROLLS[:, 1])

_ONE_OUTPUT = np.eye(OUTPUTS, dtype=np.float32)


class Recipe(RoundRecipe, frozen=True):
    hidden_units: int = 40
    features: bool = True  # the hand-made inputs of versions 1.0 and later
    learning_rate: float = 0.1  # α
    trace_decay: float = 0.0  # λ
    final_rate_share: float = 0.05  # α falls in a straight line to this share of itself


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
    "3.1-short": replace(PRESETS["3.1"], games=1_000_000),
    "default": PRESETS["0.0"],
    "lab": Recipe(games=200_000, trace_decay=0.7),
}


@kernel
def learn_game(
    net: Net,
    boards: Board,
    colour: int,
    rolls: Integers,
    rate: float,
    trace_decay: float,
    traces: Floats,
    errors: Floats,
    plays: Plays,
) -> tuple[int, float]:
    """Play from `boards[0]`, `colour` first, until the game or the `rolls` (of ROLLS) end.

    `boards[1]` and `errors` are scratch space. Returns the turns and their squared TD errors.
    """
    squared = 0.0
    for turn in range(len(rolls)):
        board, result = boards[turn & 1], boards[1 - (turn & 1)]
        count = list_plays(board, ROLLS[rolls[turn], 0], ROLLS[rolls[turn], 1], plays)
        best = best_play(net, board, colour, plays, count, PAYOFFS[colour])
        write_result(board, plays, best, result)
        _write_target(net, result, 1 - colour, errors)
        listed = forward(net, board, colour)
        miss = 0.0
        for output in range(OUTPUTS):
            error = errors[output] - net.outputs[output]
            miss += error * PAYOFFS[0, output]
            errors[output] = rate * error
        squared += miss * miss
        if trace_decay:
            for output in range(OUTPUTS):
                add_gradient(net, listed, _ONE_OUTPUT[output], traces[output])
            follow_traces(net.weights, traces, errors, np.float32(trace_decay))
        else:
            add_gradient(net, listed, errors, net.weights)
        if result[1, OFF] == CHECKERS:
            return turn + 1, squared
        colour = 1 - colour
    return len(rolls), squared


@inner
def _write_target(net: Net, board: Board, colour: int, target: Floats) -> None:
    """The next position's outputs, or the result if `colour`, who is on roll, has lost."""
    if board[1, OFF] < CHECKERS:
        forward(net, board, colour)
        for output in range(OUTPUTS):
            target[output] = net.outputs[output]
    else:
        target[2 * colour], target[2 * colour + 1] = 0, 0
        target[2 - 2 * colour], target[3 - 2 * colour] = 1, board[0, OFF] == 0


class TdGammonLearner(RoundLearner[Recipe]):
    """Iterating raises InputError if the weights diverge."""

    checkpoint_kind = "td-gammon-checkpoint/1"

    def __init__(self, recipe: Recipe, seed: int) -> None:
        super().__init__(recipe, seed)
        random = np.random.default_rng(seed)
        layers = network.random_layers(recipe.hidden_units, recipe.features, random)
        self.net = network.packed(layers)
        self._traces = aligned_zeros((OUTPUTS, *self.net.weights.shape))
        self._starts = np.array([Position().board()] * 2)
        self._errors, self._plays = np.zeros(OUTPUTS, np.float32), empty_plays()

    @property
    def rate(self) -> float:
        """α at this point of the run."""
        recipe = self.recipe
        return recipe.learning_rate * between((recipe.final_rate_share, 1), self.fraction)

    def weights(self) -> WeightFile:
        return self._network_file(network.KIND, network.unpacked(self.net)._asdict())

    def _state(self) -> Arrays:
        return {"weights": self.net.weights}

    def _compile(self) -> None:
        self._game(np.zeros(0, np.int64), 0.0)

    def train_round(self) -> tuple[int, float]:
        random, rate = self._random(), self.rate
        self.steps += 1
        rolls = random.choice(len(ROLLS), _ROUND_TURNS + _MAX_TURNS, p=ROLL_CHANCES)
        openings = random.choice(_OPENING_ROLLS, _ROUND_TURNS)
        turns, squared = 0, 0.0
        while turns < _ROUND_TURNS and self.fraction < 1:
            rolls[turns] = openings[turns]
            played, missed = self._game(rolls[turns : turns + _MAX_TURNS], rate)
            turns, squared = turns + played, squared + missed
            self.games += 1
        if not (np.abs(self.net.weights) < MAX_WEIGHT).all():
            raise InputError("the run diverged: choose a lower learning rate or trace decay")
        return turns, squared

    def _game(self, rolls: Integers, rate: float) -> tuple[int, float]:
        if trace_decay := float(self.recipe.trace_decay):
            self._traces.fill(0)
        boards, colour, scratch = self._starts.copy(), self.games % 2, (self._errors, self._plays)
        return learn_game(
            self.net, boards, colour, rolls, rate, trace_decay, self._traces, *scratch
        )
