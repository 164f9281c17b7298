"""What an exercise says about itself: its cases, their answers, and the mistakes that it knows."""

import functools
import itertools
import math
import random
import re
import string
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from games.core import Json
from playground.exercises.texts import Texts, camel_case, read_texts

SUFFIXES = {"python": ".py", "javascript": ".js"}
RIGHT = ""
"""In the place of a mistake's name: the correct solution."""
_MOST_TRIES = 5000
_HERE = Path(__file__).parent


@dataclass(frozen=True)
class Difference:
    """The first place in a case at which an answer is wrong."""

    where: tuple[Any, ...]
    """Such as a node's number, or the keys that lead to a number in the answer."""
    expected: Any
    actual: Any
    message: str = "differs"
    """A key of the exercise's `messages`. It may use {expected}, {actual} and the `facts`."""
    facts: Json = field(default_factory=dict)


class Exercise:
    name: str
    functions: tuple[str, ...]
    """What the student must define, by the names that Python uses."""
    kit_files: dict[str, tuple[str, ...]]
    """By programming language: the driver, then what it needs. Paths start at `playground/`."""
    answer_type: Any
    """Of one case's answer. msgspec holds an untrusted one to it."""
    seconds = 2.0
    """For the student's code on all cases together."""
    failure_view = ending = ""
    """Scripts under static/ that draw a failure, and the code at work after a pass."""
    game = ""
    """What the solution plays as a bot, if it can."""
    bot_template = ""
    """Names the files in `bots/` that make it one."""
    bot_effort = 0
    """Their depth, or number of simulations."""

    def make_cases(self, chance: random.Random) -> list[Json]:
        """Smallest first. They must tell all mistakes apart; see `telling_cases`."""
        raise NotImplementedError

    def solve(self, case: Json, mistake: str = RIGHT) -> Any:
        """The answer of code that makes this mistake, which is a key of the texts' `mistakes`."""
        raise NotImplementedError

    def compare(self, case: Json, answer: Any, mistake: str = RIGHT) -> Difference | None:
        """None if code with this mistake could have given the answer."""
        return first_difference(self.solve(case, mistake), answer)

    def draw(self, case: Json, answer: Any, difference: Difference | None) -> Json:
        """What a page needs to show the case. After a crash, answer and difference are None."""
        return {}

    def draw_as_text(self, drawing: Json, language: str) -> str:
        return ""

    def ending_data(self) -> Json:
        """What the `ending` script needs before the code runs."""
        return {}

    def perform(self, call: Any, language: str) -> Iterator[str]:
        """The ending in a terminal, line by line, of an exercise without a `game`.

        `call(request, seconds)` gives the result of a request to the driver.
        """
        return iter(())

    @property
    def folder(self) -> Path:
        return _HERE / "course" / self.name.replace("-", "_")

    @property
    def programming_languages(self) -> tuple[str, ...]:
        return tuple(self.kit_files)

    @property
    def mistakes(self) -> tuple[str, ...]:
        return tuple(self.texts().mistakes)

    def texts(self, language: str = "en", programming_language: str = "python") -> Texts:
        return read_texts(self.folder / "texts.toml", language, programming_language)

    def picture(self) -> str:
        """SVG without words, to be put into a page, whose colour it takes."""
        return _text_of(self.folder / "picture.svg")

    def kit(self, programming_language: str) -> dict[str, str]:
        """The files that run a solution, by name. None of them holds one."""
        paths = [_HERE.parent / path for path in self.kit_files[programming_language]]
        driver, *others = map(_text_of, paths)
        runner = _text_of(_HERE / "kits" / f"run{SUFFIXES[programming_language]}")
        if programming_language == "javascript":
            return {"kit.js": "\n".join([runner, *others, driver])}
        named = {path.name: text for path, text in zip(paths[1:], others, strict=True)}
        return {"run.py": runner, "driver.py": driver, **named}

    def bot(self, programming_language: str, source: str) -> str:
        """A solution and the lines that make it a bot for the `game`, with that game's kit."""
        # The kit calls `choose`, so a function of the student's by that name must give way.
        if re.search(r"\b(def|function|const|let|var)\s+choose\b", source):
            source = re.sub(r"(?<![.\w])choose\b", "my_choose", source)
        path = _HERE / "bots" / f"{self.bot_template}{SUFFIXES[programming_language]}.txt"
        name = (
            self.functions[0] if programming_language == "python" else camel_case(self.functions[0])
        )
        added = string.Template(_text_of(path)).substitute(function=name, effort=self.bot_effort)
        return f"{source.rstrip()}\n\n\n{added}"

    def request(self, seed: int | str) -> Json:
        """What to ask of the kit. Its answer is the report that the judge takes."""
        return {"functions": self.functions, "seconds": self.seconds, "cases": self.cases(seed)}

    def cases(self, seed: int | str) -> list[Json]:
        """Callers share the list, and must not change it."""
        return _cases(self, str(seed))

    def telling_cases(self, cases: Iterable[Json], more: Iterator[Json]) -> list[Json]:
        """`cases`, and as many of `more` as it takes to tell any two mistakes apart."""
        found, alike = [], [[RIGHT, *self.mistakes]]
        for case in cases:
            found.append(case)
            alike = self._still_alike(alike, case)
        tries = itertools.count()
        while alike:
            if next(tries) > _MOST_TRIES:
                raise RuntimeError(f"no case of {self.name} tells these apart: {alike}")
            split = self._still_alike(alike, case := next(more))
            if split != alike:
                found.append(case)
                alike = split
        return found

    def _still_alike(self, groups: list[list[str]], case: Json) -> list[list[str]]:
        split = []
        for group in groups:
            parts: list[tuple[Any, list[str]]] = []
            for mistake in group:
                answer = self.solve(case, mistake)
                same = (names for other, names in parts if not first_difference(other, answer))
                if names := next(same, None):
                    names.append(mistake)
                else:
                    parts.append((answer, [mistake]))
            split += [names for _answer, names in parts if len(names) > 1]
        return split


def first_difference(expected: Any, actual: Any, where: tuple[Any, ...] = ()) -> Difference | None:
    """Goes through lists and dicts in `expected`'s order. Rounding errors make no difference."""
    if expected == actual:
        return None
    if isinstance(expected, dict) and isinstance(actual, dict):
        inner: Iterable[Any] = ((key, value, actual.get(key)) for key, value in expected.items())
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        inner = zip(range(len(expected)), expected, actual, strict=True)
    else:
        return None if is_close(expected, actual) else Difference(where, expected, actual)
    found = (first_difference(right, given, (*where, key)) for key, right, given in inner)
    return next(filter(None, found), None)


def is_close(one: Any, other: Any) -> bool:
    if not (isinstance(one, int | float) and isinstance(other, int | float)):
        return bool(one == other)
    return math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-6)


@functools.lru_cache(maxsize=256)
def _cases(exercise: Exercise, seed: str) -> list[Json]:
    return exercise.make_cases(random.Random(f"{exercise.name}:{seed}"))


@functools.cache
def _text_of(path: Path) -> str:
    return path.read_text("utf-8")
