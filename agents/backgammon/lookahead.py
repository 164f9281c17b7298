"""N-ply lookahead for backgammon: a search over the dice, with forward pruning.

At one ply, a play is worth what the network says of its result. Each further ply replaces the
value of a position by its mean over the 21 rolls (`_look_ahead`). Only the network's favourite
play answers each roll there, and both sides double wherever that gains.

A ply costs 21 times the last, so only the leading plays go on to the next (`_rank`).
"""

import math
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agents.backgammon.cube_action import DECIMALS, CubeAction, CubeEquities, most_without_doubling
from agents.backgammon.evaluators import mean_over_rolls, new_evaluator
from agents.backgammon.kernels import Doubles, Floats
from agents.backgammon.kernels.cube import Stakes, take_cube_action
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS
from agents.backgammon.kernels.ranking import EQUITY, rank
from agents.backgammon.play_table import PlayTable, PlayValues
from agents.backgammon.stakes import stakes_of
from games.backgammon import Play, State
from games.backgammon.kernels import Board
from games.backgammon.position import Step


class _Filter(NamedTuple):
    """Which plays are searched one ply deeper: the best few, and others close to the best."""

    least: int
    most: int
    margin: float


_FILTERS = {
    1: (),
    2: (_Filter(1, 5, 0.08),),
    3: (_Filter(8, 8, 0), _Filter(2, 5, 0.06)),
    4: (_Filter(8, 8, 0), _Filter(2, 6, 0.08), _Filter(2, 3, 0.03)),
}


class RankedPlay(NamedTuple):
    """Everything is from the mover's view. `cubeless` is the equity if the cube never moves."""

    play: Play
    equity: float
    cubeless: float
    outcomes: list[float]
    plies: int


class Search:
    """Searches with the shipped network, or the one in `weights`. One thread uses it at a time."""

    def __init__(self, weights: Path | None = None) -> None:
        self._evaluator, self._table = new_evaluator(weights), PlayTable()

    @property
    def positions(self) -> int:
        """How many the network has evaluated."""
        return self._evaluator.positions

    def rank_plays(
        self,
        state: State,
        plies: int,
        *,
        cubeless: bool = False,
        most: int | None = None,
        deadline: float = math.inf,
    ) -> list[RankedPlay]:
        """The plays, those searched deepest first and then by equity.

        A roll that cannot be played has one play, without steps. The search goes no deeper than
        it expects to finish by `deadline`, on the clock of `time.perf_counter`.
        """
        count = self._rank(state, stakes_of(state, cubeless=cubeless), plies, deadline)
        best = self._table.best_plays(min(count, most or count))
        return [RankedPlay(play, *values) for play, values in best]

    def rank_steps(
        self, state: State, plies: int, most: int, deadline: float
    ) -> list[tuple[tuple[Step, ...], PlayValues]]:
        """The same, for a caller that needs no positions after the plays."""
        count = self._rank(state, stakes_of(state), plies, deadline)
        return self._table.best_steps(min(count, most))

    def cube_action(
        self, state: State, plies: int, *, cubeless: bool = False, deadline: float = math.inf
    ) -> CubeAction:
        """One ply is the network's own view of the position; each further ply adds a roll."""
        boards, stakes = state.position.board()[None], stakes_of(state, cubeless=cubeless)
        pace = _Pace(deadline)
        shallow = self._evaluator.outcomes(boards)
        for rolls in range(plies):
            outcomes, by_cube = self._look_ahead(boards, shallow, stakes, 0, rolls)
            if not pace.allows_another_ply():
                break
        no_double, double_take = by_cube[0, :2, 1].round(DECIMALS).tolist()
        *_, gammon, backgammon = chances = outcomes[0].tolist()
        ceiling = most_without_doubling(stakes, gammon + backgammon, backgammon)
        equities = CubeEquities(min(no_double, ceiling), double_take, chances, rolls + 1)
        return CubeAction(equities, state.may_beaver)

    def luck(self, state: State, plies: int = 1) -> float:
        """How much more this roll is worth than the average one.

        Each roll gets the network's 1-ply play, which is valued at `plies`.
        """
        assert state.dice
        stakes = stakes_of(state)
        replies = self._evaluator.replies(state.position.board()[None], stakes.payoffs[1, 0])
        _, theirs = self._look_ahead(*replies, stakes, 1, plies - 1)
        take_cube_action(stakes, 1, theirs)
        roll = ROLLS.tolist().index(sorted(state.dice, reverse=True))
        return float(ROLL_CHANCES @ theirs[:, 0, 0] - theirs[roll, 0, 0])

    def _rank(self, state: State, stakes: Stakes, plies: int, deadline: float) -> int:
        """Put the plays in order in the table, and return their number."""
        assert state.dice
        table, pace = self._table, _Pace(deadline)
        table.set_position(state.position)
        count = searched = self._evaluator.rank_first_ply(table, state.dice, stakes)
        _, results, shallow = table.choices
        for rolls, (least, most, margin) in enumerate(_FILTERS[plies], start=1):
            if not pace.allows_another_ply():
                break
            leaders = table.values[table.order[: min(most, searched)], EQUITY]
            close = int(np.count_nonzero(leaders >= leaders[0] - margin))
            searched = min(searched, max(least, close))
            kept = table.order[:searched]
            theirs, by_cube = self._look_ahead(results[kept], shallow[kept], stakes, 1, rolls)
            rank(kept, results, theirs, by_cube, stakes, rolls + 1, table.values)
        return count

    def _look_ahead(
        self, boards: Board, shallow: Floats, stakes: Stakes, side: int, rolls: int
    ) -> tuple[Floats, Doubles]:
        """Outcomes, and equities by cube, of `side` as it rolls in each of these boards."""
        evaluator = self._evaluator
        equities = evaluator.equities(boards, shallow, stakes, side)
        if not rolls or not (going := ~evaluator.is_exact(boards, stakes)).any():
            return shallow, equities
        distinct, copies = _distinct(boards[going])
        replies = evaluator.replies(distinct, stakes.payoffs[1 - side, 0])
        theirs, their_equities = self._look_ahead(*replies, stakes, 1 - side, rolls - 1)
        take_cube_action(stakes, 1 - side, their_equities)
        outcomes = shallow.copy()
        outcomes[going] = mean_over_rolls(theirs)[copies, ::-1]
        equities[going] = -mean_over_rolls(their_equities)[copies]
        return outcomes, equities


class _Pace:
    """Expects the next ply to take 21 times as long as the search so far."""

    def __init__(self, deadline: float) -> None:
        self._started, self._deadline = time.perf_counter(), deadline

    def allows_another_ply(self) -> bool:
        now = time.perf_counter()
        return now + len(ROLLS) * (now - self._started) < self._deadline


def _distinct(boards: Board) -> tuple[Board, list[int]]:
    """Each board once, and where each went. All rolls that cannot be played give the same one."""
    rows: dict[bytes, int] = {}
    copies = [rows.setdefault(board.tobytes(), len(rows)) for board in boards]
    distinct = np.frombuffer(bytearray().join(rows), np.int8)
    return distinct.reshape(-1, *boards.shape[1:]), copies
