"""Rollouts: playing a position out many times, to value it better than any search does.

Both sides play at the chosen depth, and handle the cube at that depth or at 2-ply, whichever is
deeper. Each roll's luck, as the network sees it, is taken out of the result: it averages zero, so
that only narrows the interval. All candidates meet the same dice.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agents.backgammon.cube_rollout import CubeVerdict, judge_answer, judge_double
from agents.backgammon.details import chances
from agents.backgammon.evaluators import Evaluator, mean_over_rolls, new_evaluator
from agents.backgammon.kernels import Doubles, Floats, Integers
from agents.backgammon.kernels.cube import SINGLE_WIN, Stakes, take_cube_action
from agents.backgammon.kernels.plays import ROLL_CHANCES, ROLLS
from agents.backgammon.lookahead import Search
from agents.backgammon.stakes import stakes_of
from agents.core.estimates import Estimate, estimate
from games.backgammon import Phase, Play, Position, State, legal_plays
from games.backgammon.kernels import BAR, CHECKERS, HOME_POINTS, OFF, Board
from games.backgammon.notation import format_play, read_play
from games.backgammon.set_up import check_unfinished
from games.core import InputError
from games.core.phrases import Numeral

MAX_TRIALS = 100_000
MAX_CANDIDATES = 20
MAX_SEED = 2**32 - 1
MAX_PLIES = 3

_BATCH = 64
# A game that an untrained network drags out this long ends on its estimate.
MAX_TURNS = 500
# Finding each roll's luck gives the cube's equities at this depth for nothing.
_FREE_CUBE_PLIES = 2


class _Start(NamedTuple):
    board: Board
    side: int  # on roll
    cube_decided: bool = False  # whether that side has already made its cube decision
    level: int = 0  # 1 after a double by side 0


class RolledOut(NamedTuple):
    """One candidate, for the player who decides. Estimates have a `mean` and a 95% `margin`.

    Equities are on the scale of hints: a single game at the present cube pays 1.
    """

    name: str  # the play as players write it, or "no_double", "double_take" or "take"
    equity: Estimate
    behind: Estimate  # what choosing it loses, if the opponent answers a double rightly
    cubeless: Estimate
    outcomes: list[float]  # for `details.chances`


def roll_out(
    state: State,
    plays: Sequence[Play | str] = (),
    *,
    trials: int = 324,
    plies: int = 1,
    turns: int = MAX_TURNS,
    seed: int = 0,
    cubeless: bool = False,
    weights: Path | None = None,
    progress: Callable[[float], object] | None = None,
) -> list[RolledOut]:
    """Roll out these `plays` of the state's dice, and answer in their order.

    A state without dice is a cube decision, and takes no plays. The answer is then "no_double",
    followed by "double_take" if the player on turn may double; a pass is worth 1. Once that
    player has doubled, it is the opponent's "take". cube_rollout.py adds the other answers.

    A game that is not over after `turns` rolls ends on the network's estimate.

    `progress` gets the fraction done after each turn, and may raise to stop the rollout.
    Equal arguments give equal results. Raises InputError.
    """
    if not 2 <= trials <= MAX_TRIALS:
        raise InputError("a rollout takes from 2 to %s trials", Numeral(MAX_TRIALS))
    if not 0 <= seed <= MAX_SEED:
        raise InputError("a rollout's seed is from 0 to %(max_seed)s", max_seed=Numeral(MAX_SEED))
    if not 1 <= plies <= MAX_PLIES:
        raise InputError("a rollout plays at 1 to %s plies", MAX_PLIES)
    if not 1 <= turns <= MAX_TURNS:
        raise InputError("a rollout stops after 1 to %s turns", MAX_TURNS)
    check_unfinished(state)
    check_movable(state)
    starts = _after_plays(state, plays) if state.dice or plays else _cube_starts(state, cubeless)
    evaluator, stakes = new_evaluator(weights), stakes_of(state, cubeless=cubeless)
    equities, outcomes = np.empty((len(starts), trials)), np.empty((len(starts), trials, 6))
    players = _Players(state, plies, cubeless, weights)
    for first in range(0, trials, _BATCH):
        count = min(_BATCH, trials - first)
        batch = slice(first, first + count)
        for index, (_, start) in enumerate(starts):
            games = _Trials(evaluator, stakes, players, start, count)
            for done in games.play(turns, [seed, first]):
                if progress:
                    progress((first + count * (index + done) / len(starts)) / trials)
            equities[index, batch], outcomes[index, batch] = games.totals()
    best = equities[equities.mean(axis=1).argmax()]
    rows = [
        RolledOut(
            name,
            estimate(equity.tolist()),
            estimate((best - equity).tolist()),
            estimate((shares @ stakes.payoffs[0, 0]).tolist()),
            _mean_chances(shares),
        )
        for (name, _), equity, shares in zip(starts, equities, outcomes, strict=True)
    ]
    if state.phase is Phase.DOUBLED:
        return [_for_the_taker(state, *rows)]
    return _with_best_answer(state, *rows) if rows[-1].name == "double_take" else rows


class _Players:
    """Decide in one game at a time, where that takes a deeper search than the luck does."""

    def __init__(self, state: State, plies: int, cubeless: bool, weights: Path | None) -> None:
        self.plies = plies
        self._state, self._cubeless, self._search = state, cubeless, Search(weights)

    def state_of(self, board: Board, side: int, level: int, owner: int) -> State:
        """`side` is on roll, and `owner` has the cube if it was turned."""
        start, position = self._state, Position.from_board(board)
        turn, holder = start.turn ^ side, start.turn ^ owner if level else start.cube_owner
        first, second = position.flipped() if turn else position
        state = replace(start, phase=Phase.ROLL, dice=None, sides=(first, second), turn=turn)
        return replace(state, cube=start.cube << level, cube_owner=holder)

    def play(self, state: State, roll: int) -> Board:
        """The result, with the opponent on roll."""
        rolled = replace(state, phase=Phase.MOVE, dice=tuple(ROLLS[roll].tolist()))
        [best] = self._search.rank_plays(rolled, self.plies, cubeless=self._cubeless, most=1)
        return best.play.result.flipped().board()

    def cube(self, state: State) -> tuple[bool, bool]:
        """Whether the player on turn doubles, and whether the opponent would pass."""
        if not state.may_double(state.turn):
            return False, False
        action = self._search.cube_action(state, self.plies)._replace(beavers=False)
        return action.double, action.answer == "pass"


class _Trials:
    """Games played side by side. Side 0 is the player whose decision it is.

    A roll's luck is the estimate after it, less the mean estimate over all 21 rolls. So a game's
    result without luck is its first estimate plus, for each turn, that mean less the estimate
    before the roll. This sum is what is kept. The estimates are for the 1-ply play of each roll,
    so a deeper search's play adds the difference between the two.
    """

    def __init__(
        self, evaluator: Evaluator, stakes: Stakes, players: _Players, start: _Start, count: int
    ) -> None:
        self._players, self._cube_decided = players, start.cube_decided
        self._evaluator, self._stakes, self._side = evaluator, stakes, start.side
        self._boards = np.repeat(start.board[None], count, axis=0)
        self._levels, self._owners = np.full(count, start.level), np.ones(count, np.int64)
        # The latest estimates, and the sums, all for the side on roll.
        self._outcomes = evaluator.outcomes(self._boards)
        self._equities = self._by_cube(self._boards, self._outcomes, self._side)[:, start.level, 1]
        self._outcome_sums, self._equity_sums = self._outcomes.astype(float), self._equities.copy()
        self._going = self._boards[:, 1, OFF] < CHECKERS

    def play(self, turns: int, seed: Sequence[int]) -> Iterator[float]:
        """Yields about the fraction done, after each turn."""
        random = np.random.default_rng(seed)
        for turn in range(turns):
            rolls = random.choice(len(ROLLS), _BATCH, p=ROLL_CHANCES)
            self._take_turn(rolls, may_double=turn > 0 or not self._cube_decided)
            if not self._going.any():
                break
            yield max(turn / turns, 1 - self._going.mean().item())
        yield 1

    def _take_turn(self, rolls: Integers, *, may_double: bool) -> None:
        going, levels = self._going.copy(), self._levels.copy()
        for level in np.unique(levels[going]).tolist():
            games = np.flatnonzero(going & (levels == level))
            self._advance(games, level, rolls[games], may_double)
        self._side = 1 - self._side
        self._outcome_sums, self._equity_sums = self._outcome_sums[:, ::-1], -self._equity_sums

    def totals(self) -> tuple[Doubles, Doubles]:
        """Side 0's equity and outcomes in each game, without the luck."""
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
        boards = self._deeper_plays(games, rolls) if self._players.plies > 1 else None
        self._boards[games], self._outcomes[games] = results[rolled], outcomes[rolled]
        self._equities[games] = theirs[rolled, self._levels[games], self._owners[games]]
        if boards is not None:
            self._replace_plays(games[self._going[games]], boards)
        self._going[games] &= ~self._evaluator.is_exact(self._boards[games], self._stakes)

    def _deeper_plays(self, games: Integers, rolls: Integers) -> Board:
        """For those of the games in which no double has just been passed."""
        going = self._going[games]
        turns = zip(self._states(games[going]), rolls[going].tolist(), strict=True)
        boards = list(itertools.starmap(self._players.play, turns))
        return np.array(boards, np.int8).reshape(-1, *self._boards.shape[1:])

    def _replace_plays(self, games: Integers, boards: Board) -> None:
        outcomes = self._evaluator.outcomes(boards)
        by_cube = self._by_cube(boards, outcomes, 1 - self._side)
        equities = by_cube[np.arange(len(games)), self._levels[games], self._owners[games]]
        self._equity_sums[games] -= equities - self._equities[games]
        self._outcome_sums[games] += (outcomes - self._outcomes[games])[:, ::-1]
        self._boards[games], self._outcomes[games] = boards, outcomes
        self._equities[games] = equities

    def _states(self, games: Integers) -> list[State]:
        cubes = zip(self._levels[games].tolist(), self._owners[games].tolist(), strict=True)
        return [
            self._players.state_of(board, self._side, *cube)
            for board, cube in zip(self._boards[games], cubes, strict=True)
        ]

    def _turn_cubes(self, games: Integers, level: int, rolling: Doubles, taken: Doubles) -> Doubles:
        """Double, take and pass in these games, and return their equities afterwards."""
        cash = self._stakes.payoffs[self._side, level, SINGLE_WIN]
        if self._players.plies > _FREE_CUBE_PLIES:
            doubles, passes = np.array(list(map(self._players.cube, self._states(games)))).T
        else:
            has_cube = (level == 0) | (self._owners[games] == self._side)
            doubles, passes = (np.minimum(taken, cash) >= rolling) & has_cube, taken > cash
        self._levels[games[doubles]] += 1
        self._owners[games[doubles]] = 1 - self._side
        self._going[games[doubles & passes]] = False
        return np.where(doubles, np.where(passes, cash, taken), rolling)

    def _by_cube(self, boards: Board, outcomes: Floats, side: int) -> Doubles:
        equities = self._evaluator.equities(boards, outcomes, self._stakes, side)
        take_cube_action(self._stakes, side, equities)
        return equities


def cube_verdict(state: State, rows: Sequence[RolledOut]) -> CubeVerdict | None:
    """Of what `roll_out` gave, if that was a cube decision."""
    if state.phase is Phase.DOUBLED:
        return judge_answer(state, replace(rows[0].equity, mean=-rows[0].equity.mean))
    return _judge_double(state, *rows) if rows[-1].name == "double_take" else None


def check_movable(state: State) -> None:
    """Two closed boards, each against a checker on the bar, last for ever. Raises InputError."""
    if all(side[BAR] and min(side[1 : HOME_POINTS + 1]) > 1 for side in state.sides):
        raise InputError("neither player can ever move, so this game cannot be played to its end")


def _for_the_taker(state: State, taken: RolledOut) -> RolledOut:
    name, equity, behind = judge_answer(state, taken.equity).choices[0]
    assert behind
    cubeless = replace(taken.cubeless, mean=-taken.cubeless.mean)
    return RolledOut(name, equity, behind, cubeless, taken.outcomes[::-1])


def _judge_double(state: State, waiting: RolledOut, taken: RolledOut) -> CubeVerdict:
    shares = chances(waiting.outcomes)
    margin = max(row.behind.margin or 0 for row in (waiting, taken))
    gammons = shares["win_gammon"], shares["win_backgammon"]
    return judge_double(state, waiting.equity, taken.equity, margin, gammons)


def _with_best_answer(state: State, waiting: RolledOut, taken: RolledOut) -> list[RolledOut]:
    choices = _judge_double(state, waiting, taken).choices
    not_doubling, doubling = (choice.behind for choice in choices if choice.behind)
    return [
        waiting._replace(equity=choices[0].equity, behind=not_doubling),
        taken._replace(behind=doubling),
    ]


def _after_plays(state: State, plays: Sequence[Play | str]) -> list[tuple[str, _Start]]:
    if not state.dice:
        raise InputError("plays need dice")
    if not 1 <= len(plays) <= MAX_CANDIDATES:
        raise InputError("a rollout compares from 1 to %s plays", MAX_CANDIDATES)
    position, starts = state.position, []
    results = [play.result for play in legal_plays(position, state.dice)] or [position]
    for given in plays:
        play = read_play(position, state.dice, given) if isinstance(given, str) else given
        if play.result not in results:
            raise InputError("%(steps)s is not a legal play here", steps=format_play(play.steps))
        starts.append((format_play(play.steps), _Start(play.result.flipped().board(), side=1)))
    return starts


def _cube_starts(state: State, cubeless: bool) -> list[tuple[str, _Start]]:
    rolling = _Start(state.position.board(), side=0, cube_decided=True)
    if state.phase is Phase.DOUBLED:
        return [("double_take", rolling._replace(level=1))]
    starts = [("no_double", rolling)]
    if state.may_double(state.turn) and not cubeless:
        starts.append(("double_take", rolling._replace(level=1)))
    return starts


def _mean_chances(outcomes: Doubles) -> list[float]:
    """Taking out the luck can leave a very rare outcome a little below zero."""
    mean = outcomes.mean(axis=0).clip(0, 1)
    return (mean / mean.sum()).tolist()  # type: ignore[no-any-return]
