"""Rollouts: playing a position out many times, to value it better than any search does.

Both sides play at 1-ply and handle the cube at 2-ply. Each roll's luck, as the network sees it,
is taken out of the result: it averages zero, so that only narrows the interval. All candidates
meet the same dice.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from agents.backgammon._networks import load_network, new_evaluator
from agents.backgammon._trials import BATCH, Start, play_trials
from agents.backgammon.cube_rollout import judge_answer, judge_double
from agents.backgammon.details import chances
from agents.backgammon.kernels.jit import Doubles
from agents.backgammon.stakes import stakes_of
from agents.core.estimates import Estimate, estimate
from games.backgammon import Phase, Play, State, legal_plays
from games.backgammon.kernels import BAR, HOME_POINTS
from games.backgammon.notation import format_play, read_play
from games.core import InputError
from games.core.phrases import Numeral

MAX_TRIALS = 100_000
MAX_CANDIDATES = 20
MAX_SEED = 2**32 - 1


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
    seed: int = 0,
    cubeless: bool = False,
    weights: Path | None = None,
    progress: Callable[[float], object] | None = None,
) -> list[RolledOut]:
    """Roll out these `plays` of the state's dice, and answer in their order.

    A state without dice is a cube decision, and takes no plays. The answer is then "no_double",
    followed by "double_take" if the player on turn may double; a pass is worth 1. Once that
    player has doubled, it is the opponent's "take". cube_rollout.py adds the other answers.

    `progress` gets the fraction done about once a second, and may raise to stop the rollout.
    Equal arguments give equal results. Raises InputError.
    """
    if not 2 <= trials <= MAX_TRIALS:
        raise InputError(
            "a rollout takes from 2 to %(max_trials)s trials", max_trials=Numeral(MAX_TRIALS)
        )
    if not 0 <= seed <= MAX_SEED:
        raise InputError("a rollout's seed is from 0 to %(max_seed)s", max_seed=Numeral(MAX_SEED))
    if state.position.win_size() or state.position.flipped().win_size():
        raise InputError("the game is over: one player has no checkers left")
    check_movable(state)
    starts = _after_plays(state, plays) if state.dice or plays else _cube_starts(state, cubeless)
    evaluator, stakes = new_evaluator(load_network(weights)), stakes_of(state, cubeless=cubeless)
    equities, outcomes = np.empty((len(starts), trials)), np.empty((len(starts), trials, 6))
    for first in range(0, trials, BATCH):
        count = min(BATCH, trials - first)
        for index, (_, start) in enumerate(starts):
            played = play_trials(evaluator, stakes, start, count, [seed, first])
            equities[index, first : first + count], outcomes[index, first : first + count] = played
            if progress:
                progress((first + count * (index + 1) / len(starts)) / trials)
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


def check_movable(state: State) -> None:
    """Two closed boards, each against a checker on the bar, last for ever. Raises InputError."""
    if all(side[BAR] and min(side[1 : HOME_POINTS + 1]) > 1 for side in state.sides):
        raise InputError("neither player can ever move, so this game cannot be played to its end")


def _for_the_taker(state: State, taken: RolledOut) -> RolledOut:
    name, equity, behind = judge_answer(state, taken.equity).choices[0]
    assert behind
    cubeless = replace(taken.cubeless, mean=-taken.cubeless.mean)
    return RolledOut(name, equity, behind, cubeless, taken.outcomes[::-1])


def _with_best_answer(state: State, waiting: RolledOut, taken: RolledOut) -> list[RolledOut]:
    shares = chances(waiting.outcomes)
    margin = max(row.behind.margin or 0 for row in (waiting, taken))
    gammons = shares["win_gammon"], shares["win_backgammon"]
    choices = judge_double(state, waiting.equity, taken.equity, margin, gammons).choices
    not_doubling, doubling = (choice.behind for choice in choices if choice.behind)
    return [
        waiting._replace(equity=choices[0].equity, behind=not_doubling),
        taken._replace(behind=doubling),
    ]


def _after_plays(state: State, plays: Sequence[Play | str]) -> list[tuple[str, Start]]:
    if not state.dice:
        raise InputError("plays need dice")
    if not 1 <= len(plays) <= MAX_CANDIDATES:
        raise InputError(
            "a rollout compares from 1 to %(max_candidates)s plays", max_candidates=MAX_CANDIDATES
        )
    position, starts = state.position, []
    results = [play.result for play in legal_plays(position, state.dice)] or [position]
    for given in plays:
        play = read_play(position, state.dice, given) if isinstance(given, str) else given
        if play.result not in results:
            raise InputError("%(steps)s is not a legal play here", steps=format_play(play.steps))
        starts.append((format_play(play.steps), Start(play.result.flipped().board(), side=1)))
    return starts


def _cube_starts(state: State, cubeless: bool) -> list[tuple[str, Start]]:
    rolling = Start(state.position.board(), side=0, cube_decided=True)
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
