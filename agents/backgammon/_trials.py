"""The games of a rollout, played side by side. Side 0 is the player whose decision it is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from agents.backgammon._evaluators import Evaluator, mean_over_rolls
from agents.backgammon.kernels.cube import (
    CUBE_LEVELS,
    SINGLE_WIN,
    Stakes,
    estimate_equities,
    take_cube_action,
)
from agents.backgammon.kernels.jit import Doubles, Floats, Integers
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS
from games.backgammon.kernels import CHECKERS, OFF, Board

BATCH = 64
# A game that an untrained network drags out this long ends on its estimate.
_MAX_TURNS = 500


class Start(NamedTuple):
    board: Board
    side: int  # on roll
    cube_decided: bool = False  # whether that side has already made its cube decision
    level: int = 0  # 1 after a double by side 0


def play_trials(
    evaluator: Evaluator, stakes: Stakes, start: Start, count: int, seed: Sequence[int]
) -> tuple[Doubles, Doubles]:
    """Side 0's equity and outcomes in each of `count` games, up to BATCH, without the luck."""
    trials, random = _Trials(evaluator, stakes, start, count), np.random.default_rng(seed)
    for turn in range(_MAX_TURNS):
        rolls = random.choice(len(ROLLS), BATCH, p=ROLL_CHANCES)
        if not trials.take_turn(rolls, may_double=turn > 0 or not start.cube_decided):
            break
    return trials.totals()


class _Trials:
    """A game's result less its luck is the first estimate plus every correction to an estimate
    that looking one roll further brought. That sum is what is kept here."""

    def __init__(self, evaluator: Evaluator, stakes: Stakes, start: Start, count: int) -> None:
        self._evaluator, self._stakes, self._side = evaluator, stakes, start.side
        self._boards = np.repeat(start.board[None], count, axis=0)
        self._levels, self._owners = np.full(count, start.level), np.ones(count, np.int64)
        # The latest estimates, and the sums, all for the side on roll.
        self._outcomes = evaluator.outcomes(self._boards)
        self._equities = self._by_cube(self._boards, self._outcomes, self._side)[:, start.level, 1]
        self._outcome_sums, self._equity_sums = self._outcomes.astype(float), self._equities.copy()
        self._going = self._boards[:, 1, OFF] < CHECKERS

    def take_turn(self, rolls: Integers, *, may_double: bool) -> bool:
        """Returns whether any game goes on."""
        going, levels = self._going.copy(), self._levels.copy()
        for level in np.unique(levels[going]).tolist():
            games = np.flatnonzero(going & (levels == level))
            self._advance(games, level, rolls[games], may_double)
        self._side = 1 - self._side
        self._outcome_sums, self._equity_sums = self._outcome_sums[:, ::-1], -self._equity_sums
        return bool(self._going.any())

    def totals(self) -> tuple[Doubles, Doubles]:
        if self._side:
            return -self._equity_sums, self._outcome_sums[:, ::-1]
        return self._equity_sums, self._outcome_sums

    def _advance(self, games: Integers, level: int, rolls: Integers, may_double: bool) -> None:
        other, each = 1 - self._side, np.arange(len(games))
        payoffs = self._stakes.payoffs[other, level]
        results, outcomes = self._evaluator.replies(self._boards[games], payoffs)
        theirs = self._by_cube(results, outcomes, other)
        ours = -mean_over_rolls(theirs).astype(np.float64, copy=False)
        equities = ours[each, level, self._owners[games]]
        if may_double and self._stakes.may_double[self._side, level]:
            equities = self._turn_cubes(games, level, equities, ours[:, level + 1, other])
        self._equity_sums[games] += equities - self._equities[games]
        self._outcome_sums[games] += mean_over_rolls(outcomes)[:, ::-1] - self._outcomes[games]
        rolled = each * len(ROLLS) + rolls
        self._boards[games], self._outcomes[games] = results[rolled], outcomes[rolled]
        self._equities[games] = theirs[rolled, self._levels[games], self._owners[games]]
        self._going[games] &= results[rolled, 1, OFF] < CHECKERS

    def _turn_cubes(self, games: Integers, level: int, rolling: Doubles, taken: Doubles) -> Doubles:
        """Double, take and pass in these games, and return their equities afterwards."""
        cash = self._stakes.payoffs[self._side, level, SINGLE_WIN]
        doubled = np.minimum(taken, cash)
        doubles = (doubled >= rolling) & ((level == 0) | (self._owners[games] == self._side))
        self._levels[games[doubles]] += 1
        self._owners[games[doubles]] = 1 - self._side
        self._going[games[doubles & (taken > cash)]] = False
        return np.where(doubles, doubled, rolling)

    def _by_cube(self, boards: Board, outcomes: Floats, side: int) -> Doubles:
        equities = np.empty((len(boards), CUBE_LEVELS, 2))
        estimate_equities(boards, outcomes, self._stakes, side, equities)
        take_cube_action(self._stakes, side, equities)
        return equities
