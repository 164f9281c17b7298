"""What every learner's trial has: its terms, its randomness, and a record of its steps."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.core.kernels import LEAN, KernelCompiler
from games.core.splitmix import GAMMA, below

Doubles = NDArray[np.float64]

kernel = KernelCompiler("agents.cartpole.kernels", "games.cartpole", "games.core")(**LEAN)

FAILURE_REWARD = -1.0
_RESOLUTION = 2**31

STEP = np.dtype(
    [
        ("box", np.int64),
        ("next_box", np.int64),
        ("right", np.bool_),
        ("failed", np.bool_),
        ("chance", np.float64),
        ("value", np.float64),
        ("next_value", np.float64),
        ("reinforcement", np.float64),
        ("actor_weight", np.float64),
        ("actor_share", np.float64),
        ("critic_weight", np.float64),
        ("critic_share", np.float64),
    ]
)
"""One weight of the actor and one of the critic, before each gains rate × reinforcement × share."""


class Trial(NamedTuple):
    """`steps` keeps the latest steps in a ring, and `counter` is the state of the generator."""

    goal: int
    friction: bool
    counter: NDArray[np.uint64]
    steps: NDArray[Any]


@kernel
def uniform(trial: Trial) -> float:
    """Strictly between 0 and 1."""
    trial.counter[0] += GAMMA
    return (below(trial.counter[0], _RESOLUTION) + 0.5) / _RESOLUTION


@kernel
def sigmoid(value: float) -> float:
    return 1 / (1 + math.exp(-max(-50.0, min(value, 50.0))))


@kernel
def judge(step: Any, discount: float) -> float:
    """The internal reinforcement: how much better things look than they did a step ago."""
    outlook = FAILURE_REWARD if step.failed else discount * step.next_value
    step.reinforcement = outlook - step.value
    return float(step.reinforcement)
