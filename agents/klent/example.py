"""One real move of self-play and what the update made of it, for a lesson."""

from typing import NamedTuple

import numpy as np

from agents.klent.selfplay import Moment, Phase
from agents.klent.simulator import Simulator
from agents.klent.update import softmax
from games.core import Json


class Example(NamedTuple):
    """Values are the mover's, also those of the next step."""

    view: Json
    actions: list[str]  # the moves; in checkers and backgammon, the next parts of one
    policy: list[float]  # π
    q: list[float]
    improved: list[float]  # π′, which is the search's in Gumbel AlphaZero
    chosen: int  # an index into these four
    value: float  # Σ π′·Q
    next_value: float
    next_return: float
    target: float  # the λ-return G: (1 − λ)·next_value + λ·next_return


def find_example(simulator: Simulator, game: list[Moment], phase: Phase) -> Example | None:
    """The move with the largest change of policy in a game's first two thirds."""
    changes = [np.abs(choice.policies - softmax(choice.logits)).sum() for _, choice in game]
    steps = [step for step in range(2 * len(game) // 3) if not np.isnan(phase.returns[step + 1])]
    if not steps:
        return None
    step = max(steps, key=lambda step: (game[step].choice.policies.max() < 1, changes[step]))
    states, choice = game[step]
    view, actions = simulator.describe(states)
    sign, count = float(simulator.look(states).signs[0]), len(actions)
    policy, q, improved = (
        each[0, :count].tolist() for each in (softmax(choice.logits), choice.q, choice.policies)
    )
    numbers = (*phase.values[step : step + 2], phase.returns[step + 1], phase.returns[step])
    value, next_value, next_return, target = (sign * float(each) for each in numbers)
    chosen = int(choice.chosen[0])
    return Example(
        view, actions, policy, q, improved, chosen, value, next_value, next_return, target
    )
