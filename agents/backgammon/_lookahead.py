"""Self-play at two plies, as a source of lessons for the network.

Each turn gives a pair: the results of the network's best play and of a rival. Their targets
average over all 21 replies, so no dice noise is left in them.
"""

import numpy as np

from agents.backgammon import network
from agents.backgammon._evaluators import RefinedEvaluator, mean_over_rolls
from agents.backgammon.kernels.inputs import in_contact
from agents.backgammon.kernels.jit import Floats
from agents.backgammon.kernels.network import BLOCK, OUTCOMES, Layers
from agents.backgammon.kernels.plays import POINTS, ROLL_CHANCES, ROLLS
from agents.backgammon.kernels.refining import pick_rivals
from agents.backgammon.learner import odd_start
from games.backgammon import Position
from games.backgammon.kernels import BAR, CHECKERS, MAX_PLAYS, OFF, Board

TABLES = 64
_MARGIN = 2.5
_NEXT_RIVAL = 0.45  # the chance that the rival is the next play down, and again for the one after
_ODD_STARTS = 0.1
_EXPLORATION = 0.15  # the share of turns that go on with the worse play of the pair
_RACE_DROPOUT = 0.08  # a turn's chance of ending a race early: races are easy to learn


class Tables:
    """Games played side by side. A finished one starts again at once."""

    def __init__(self, layers: network.RefinedLayers) -> None:
        self.boards = np.array([Position().board()] * TABLES)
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
        """By table: the pair, its two-ply outcomes, what those add to the network's own outcomes
        for the play that was made, and whether the game ended."""
        pairs = self._pairs(random)
        shallow = self._evaluator.outcomes(pairs.reshape(-1, 2, BAR + 1)).reshape(TABLES, 2, -1)
        forced = (pairs[:, 0] == pairs[:, 1]).all(axis=(1, 2))
        wanted = pairs[:, :, 1, OFF] < CHECKERS
        wanted[forced, 1] = False
        deep = shallow.copy()
        if wanted.any():
            deep[wanted] = mean_over_rolls(self._evaluator.replies(pairs[wanted], POINTS)[1])[
                :, ::-1
            ]
        deep[forced, 1] = deep[forced, 0]
        explores = random.random(TABLES) < _EXPLORATION
        made = np.arange(TABLES), (deep @ POINTS).argmin(axis=1) ^ explores
        return pairs, deep, deep[made] - shallow[made], self._go_on(pairs[made], random)

    def _pairs(self, random: np.random.Generator) -> Board:
        rolls = random.choice(len(ROLLS), TABLES, p=ROLL_CHANCES)
        ranks = random.geometric(1 - _NEXT_RIVAL, TABLES)
        pairs = np.empty((TABLES, 2, 2, BAR + 1), np.int8)
        pick_rivals(self._layers, self.boards, rolls, ranks, *self._scratch, pairs)
        return pairs

    def _go_on(self, boards: Board, random: np.random.Generator) -> Floats:
        self.boards[:] = boards
        ended = boards[:, 1, OFF] == CHECKERS
        for table in np.flatnonzero(random.random(TABLES) < _RACE_DROPOUT):
            ended[table] |= not in_contact(boards[table])
        for table in np.flatnonzero(ended):
            odd = random.random() < _ODD_STARTS
            self.boards[table] = odd_start(random) if odd else Position().board()
        return np.asarray(ended, np.float32)


def lambda_targets(deep: Floats, corrections: Floats, ended: Floats, trace_decay: float) -> Floats:
    """Add to each turn's pair the corrections that later turns of its game brought.

    This is the λ-return with the luck taken out. Both plays get the same amount, which leaves
    their difference free of noise.
    """
    targets, later = deep.copy(), np.zeros((TABLES, OUTCOMES), np.float32)
    for turn in range(len(deep) - 1, -1, -1):
        later = trace_decay * (1 - ended[turn, :, None]) * later[:, ::-1]
        targets[turn] += later[:, None] * (deep[turn] > 0)
        later += corrections[turn]
    return targets / targets.sum(axis=-1, keepdims=True)  # type: ignore[no-any-return]
