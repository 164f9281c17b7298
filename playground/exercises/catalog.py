"""The exercises, in the order of the course."""

import importlib

from games.core import InputError
from games.core.errors import quoted
from playground.exercises.exercise import Exercise

NAMES = (
    "first-function",
    "evaluation",
    "minimax",
    "alpha-beta",
    "expectimax",
    "uct",
    "value-iteration",
    "td-zero",
    "q-learning",
    "n-tuple",
    "actor-critic",
)


def find_exercise(name: str) -> Exercise:
    """Raises InputError."""
    if name not in NAMES:
        raise InputError(
            "there is no exercise %(name)s; there are %(names)s",
            name=quoted(name),
            names=", ".join(NAMES),
        )
    module = importlib.import_module(f"playground.exercises.course.{name.replace('-', '_')}")
    exercise: Exercise = module.EXERCISE
    return exercise


def all_exercises() -> list[Exercise]:
    return [find_exercise(name) for name in NAMES]
