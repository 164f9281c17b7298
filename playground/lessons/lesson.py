"""What a lesson file holds. docs/lesson-files.md explains each field."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar

from django.conf import settings
from django.utils.translation import get_language
from msgspec import Meta, Struct, field

VERSION = 1
MAX_STEPS = 60
MAX_TASKS = 12

Value = TypeVar("Value")

Text = str | dict[str, str]
"""One for everybody, or one for each language."""

Kind = Literal["explain", "try", "together", "game", "vote", "question", "quiz"]
_Short = Annotated[str, Meta(max_length=200)]


class _Part(Struct, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Board(_Part, kw_only=True):
    """A game's `position`, as Your move takes it, or its start. Then come the `moves`."""

    game: _Short
    position: _Short = ""
    moves: Annotated[list[_Short], Meta(max_length=200)] = []


class Alone(_Part, kw_only=True):
    """What takes the place of a step's own fields for someone without a room."""

    title: Text = ""
    text: Text = ""
    link: _Short = ""


class Step(_Part, kw_only=True):
    kind: Kind = "explain"
    title: Text
    minutes: Annotated[float, Meta(ge=0, le=120)] = 0
    text: Text = ""
    picture: _Short = ""
    board: Board | None = None
    exhibit: dict[str, Any] | None = None
    """Its `name`, and its options."""
    activity: dict[str, Any] | None = None
    """Its `format` and `game`, and the fields of its form."""
    link: _Short = ""
    choices: list[str] | dict[str, list[str]] = []
    answer: int = 0
    """The number of the right choice, from 1."""
    why: Text = ""
    notes: Text = ""
    alone: Alone | None = None


class Task(_Part, kw_only=True):
    """Of the worksheet, with so many `lines` to write on."""

    text: Text
    picture: _Short = ""
    board: Board | None = None
    lines: Annotated[int, Meta(ge=0, le=20)] = 2
    answer: Text = ""


class Lesson(_Part, kw_only=True):
    version: int
    title: Text
    summary: Text = ""
    picture: _Short = ""
    notes: Text = ""
    steps: list[Step] = field(name="step")
    tasks: list[Task] = field(name="task", default_factory=list)

    @property
    def minutes(self) -> int:
        return round(sum(step.minutes for step in self.steps))


def in_language(text: Value | Mapping[str, Value]) -> Value:
    """In the active language, or else in the site's own, or else in the first that is given."""
    if not isinstance(text, Mapping):
        return text
    wanted = [get_language() or "", settings.LANGUAGE_CODE, *text]
    return text[next(filter(text.__contains__, wanted))]
