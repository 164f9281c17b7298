"""From a cube decision's rolled-out equities to its verdict, and what each choice loses."""

import math
from dataclasses import replace
from typing import NamedTuple

from agents.backgammon.cube_action import (
    DECIMALS,
    DOUBLE_PASS,
    CubeAction,
    CubeEquities,
    most_without_doubling,
)
from agents.backgammon.stakes import stakes_of
from agents.core.estimates import Estimate
from games.backgammon import State


class CubeChoice(NamedTuple):
    name: str
    equity: Estimate
    behind: Estimate | None
    """What this choice loses. None for a double that is answered wrongly, which nobody chooses."""


class CubeVerdict(NamedTuple):
    """For whoever decides. `is_sure` unless another verdict is within the margins."""

    verdict: str
    is_sure: bool
    choices: list[CubeChoice]


def judge_double(
    state: State, no_double: Estimate, taken: Estimate, margin: float, gammons: tuple[float, float]
) -> CubeVerdict:
    """`margin` is that of the two equities' difference, trial by trial.

    `gammons` are the chances of winning a gammon or more, and a backgammon, without the double.
    """
    ceiling = most_without_doubling(stakes_of(state), *gammons)
    no_double = replace(no_double, mean=min(no_double.mean, ceiling))
    action = _action(state, no_double.mean, taken.mean)
    answers = _answers(action, taken)
    doubled = answers[action.answer]
    if action.answer != "take":
        margin = _margin(no_double) + _margin(doubled)
    gain = Estimate(doubled.mean - no_double.mean, margin, taken.count)
    if action.double:
        waiting, doubling = replace(gain, mean=max(gain.mean, 0.0)), _nothing(gain)
    else:
        waiting, doubling = _nothing(gain), _negated(gain)
    choices = [CubeChoice("no_double", no_double, waiting)] + [
        CubeChoice(f"double_{name}", equity, doubling if name == action.answer else None)
        for name, equity in answers.items()
        if name != "beaver" or name == action.answer
    ]
    only_cashing_wins = action.answer == "pass" and ceiling <= DOUBLE_PASS
    is_clear = only_cashing_wins or round(abs(gain.mean) - margin, DECIMALS) >= 0
    return CubeVerdict(action.verdict, is_clear and judge_answer(state, taken).is_sure, choices)


def judge_answer(state: State, taken: Estimate) -> CubeVerdict:
    """`taken` is the doubler's equity, and the choices have the taker's."""
    action = _action(state, 0, taken.mean)
    answers = _answers(action, taken)
    best = answers[action.answer]
    choices, is_sure = [], True
    for name, equity in answers.items():
        # All that is uncertain in them is the same number, `taken`.
        margin = abs(_margin(equity) - _margin(best))
        behind = Estimate(equity.mean - best.mean, margin, taken.count)
        is_sure &= round(behind.mean - margin, DECIMALS) >= 0
        choices.append(CubeChoice(name, _negated(equity), behind))
    return CubeVerdict(action.answer, is_sure, choices)


def _action(state: State, no_double: float, taken: float) -> CubeAction:
    equities = CubeEquities(round(no_double, DECIMALS), round(taken, DECIMALS), [], plies=0)
    return CubeAction(equities, state.may_beaver)


def _answers(action: CubeAction, taken: Estimate) -> dict[str, Estimate]:
    """The doubler's equity after each answer."""
    answers = {"take": taken, "pass": Estimate(DOUBLE_PASS, 0.0, taken.count)}
    if action.beavers:
        answers["beaver"] = Estimate(action.answers["beaver"], 2 * _margin(taken), taken.count)
    return answers


def _margin(estimate: Estimate) -> float:
    return math.inf if estimate.margin is None else estimate.margin


def _negated(estimate: Estimate) -> Estimate:
    return replace(estimate, mean=-estimate.mean)


def _nothing(like: Estimate) -> Estimate:
    return Estimate(0.0, 0.0, like.count)
