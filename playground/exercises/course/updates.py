"""What the learning exercises share: their code changes a table, and each change is compared."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from games.core import Json
from playground.exercises.exercise import Difference, Exercise, is_close
from playground.exercises.texts import figure

Name = tuple[Any, ...]
"""Of an entry in a table, such as a square and a move."""
Changes = Iterable[Sequence[Any]]
"""Pairs of an entry's name and its new value, as kits/tables.py reports them."""

_TRAINING_SECONDS = 10


class LearningExercise(Exercise):
    """A drawing has `inputs`, which are lines of Python, and `wrong`, from `wrong_entry`."""

    def draw_board_as_text(self, drawing: Json, language: str) -> list[str]:
        raise NotImplementedError

    def draw_as_text(self, drawing: Json, language: str) -> str:
        lines = [*self.draw_board_as_text(drawing, language), "", *drawing["inputs"]]
        if wrong := drawing["wrong"]:
            lines += ["", self.texts(language).say("comparison", language, **wrong)]
        return "\n".join(lines)


def wrong_entry(name: str, difference: Difference | None) -> Json | None:
    """`name` is as the student's code would write it."""
    if difference is None:
        return None
    return {"entry": name, "expected": difference.expected, "actual": difference.actual}


def as_changes(before: Mapping[Name, float], after: Mapping[Name, float]) -> list[Any]:
    return [
        [list(name), after[name]] for name in sorted(after) if after[name] != before.get(name, 0)
    ]


def changed(table: Mapping[Name, float], changes: Changes) -> dict[Name, float]:
    return {**table, **{tuple(name): value for name, value in changes}}


def first_wrong(
    expected: Mapping[Name, float], actual: Mapping[Name, float], first: Iterable[Name] = ()
) -> tuple[Name, float, float] | None:
    """An entry that differs, with both values. Those in `first` are looked at before the others."""
    for name in (*first, *expected, *actual):
        right, given = expected.get(name, 0.0), actual.get(name, 0.0)
        if right != given and not is_close(right, given):
            return name, float(right), float(given)
    return None


def short(value: float, language: str, digits: int = 1) -> str:
    return figure(round(float(value), digits), language)


def training(call: Any) -> Iterator[Json]:
    """The driver's frames of a new run, until one is the last."""
    frame = call({"call": "train", "seed": random.getrandbits(32)}, _TRAINING_SECONDS)
    yield frame
    while not frame.get("is_over"):
        yield (frame := call({"call": "train"}, _TRAINING_SECONDS))
