"""What a visitor may change about a learner. `read` takes a value or its text, and checks it."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass

from games.core import InputError
from games.core.errors import quoted
from games.core.phrases import Numeral, Phrase

_TRUTHS = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}


@dataclass(frozen=True)
class _Named:
    name: str
    title: str
    explanation: str


@dataclass(frozen=True)
class Number(_Named):
    """A whole number if its default is an int."""

    default: float
    least: float
    most: float

    @property
    def is_whole(self) -> bool:
        return isinstance(self.default, int)

    def read(self, value: object) -> float:
        with contextlib.suppress(ValueError):
            number = float(str(value))
            if self.least <= number <= self.most and (number.is_integer() or not self.is_whole):
                return int(number) if self.is_whole else number
        kind = Phrase("a whole number") if self.is_whole else Phrase("a number")
        raise InputError(
            "%(name)s must be %(kind)s from %(least)s to %(most)s, not %(value)s",
            name=self.name,
            kind=kind,
            least=Numeral(self.least),
            most=Numeral(self.most),
            value=quoted(str(value)),
        )


@dataclass(frozen=True)
class Choice(_Named):
    """`options` gives each value's title."""

    default: str
    options: Mapping[str, str]

    def read(self, value: object) -> str:
        if str(value) not in self.options:
            options = ", ".join(self.options)
            raise InputError(
                "%(name)s must be one of %(options)s, not %(value)s",
                name=self.name,
                options=options,
                value=quoted(str(value)),
            )
        return str(value)


@dataclass(frozen=True)
class Switch(_Named):
    default: bool

    def read(self, value: object) -> bool:
        if (text := str(value).lower()) not in _TRUTHS:
            raise InputError(
                "%(name)s must be on or off, not %(value)s",
                name=self.name,
                value=quoted(str(value)),
            )
        return _TRUTHS[text]


Parameter = Number | Choice | Switch
