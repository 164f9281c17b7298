"""Has a student's actor and critic learn from the steps of a cart."""

from __future__ import annotations

import math
import random
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from playground.exercises.kits import pole, tables
else:
    import pole
    import tables

GOAL = 60 * pole.STEPS_A_SECOND
_MOST_STEPS, _STEPS_A_REQUEST = 500_000, 1500


class Step(NamedTuple):
    box: int
    push: int
    reward: float
    after: int
    done: bool


class Settings(NamedTuple):
    actor_rate: float
    critic_rate: float
    discount: float
    decay: float


# A slower critic and a longer view than in 1983, with which far fewer runs get stuck.
_SETTINGS = Settings(actor_rate=25, critic_rate=0.02, discount=0.98, decay=0.85)


class Brain:
    __slots__ = ("actor", "actor_trace", "critic", "critic_trace")

    def __init__(self) -> None:
        self.actor, self.critic, self.actor_trace, self.critic_trace = (
            [0.0] * pole.BOXES for _ in range(4)
        )

    def weights(self) -> dict[tuple[str, int], float]:
        """The traces are left out: there is more than one right way to keep them."""
        parts = {"critic": self.critic, "actor": self.actor}
        return {(part, box): parts[part][box] for part in parts for box in range(len(parts[part]))}


def answer(student: Any, case: dict[str, Any]) -> dict[str, Any]:
    brain, settings = Brain(), Settings(**case["settings"])
    for box, critic, actor in case["boxes"]:
        brain.critic[box], brain.actor[box] = float(critic), float(actor)
    steps = [Step(*step) for step in case["steps"]]
    if case["function"] == "td_error":
        error = student.call("td_error", brain.critic, steps[0], settings.discount)
        return {"value": student.number(error)}
    watcher = tables.Watcher(student, brain.weights)
    changes = []
    for step in steps:
        student.call("learn", brain, step, settings)
        changes.append(watcher.changes())
    return {"changes": changes}


def train(student: Any, request: dict[str, Any]) -> dict[str, Any]:
    """Some steps, and the lengths of the trials that end. A request with a `seed` begins anew."""
    kept = student.kept
    if "seed" in request:
        kept.brain, kept.chance = Brain(), random.Random(request["seed"])
        kept.cart, kept.length, kept.steps = pole.REST, 0, 0
    brain, lengths = kept.brain, []
    # Few at first, or the clumsy beginning would be over within one request.
    for _ in range(min(_STEPS_A_REQUEST, 50 + kept.steps // 5)):
        box = pole.box_of(kept.cart)
        # The logistic curve, in a form that cannot overflow.
        push = 1 if kept.chance.random() < (1 + math.tanh(brain.actor[box] / 2)) / 2 else -1
        kept.cart = pole.advance(kept.cart, push)
        done = pole.has_failed(kept.cart)
        student.call(
            "learn", brain, Step(box, push, -done, pole.box_of(kept.cart), done), _SETTINGS
        )
        kept.length, kept.steps = kept.length + 1, kept.steps + 1
        if done or kept.length == GOAL:
            lengths.append(kept.length)
            if not done:
                break
            kept.cart, kept.length = pole.REST, 0
    stands = kept.length == GOAL
    return {
        "lengths": lengths,
        "weights": {
            part: [tables.stored_number(student, each) for each in getattr(brain, part)]
            for part in ("actor", "critic")
        },
        "stands": stands,
        "is_over": stands or kept.steps >= _MOST_STEPS,
    }
