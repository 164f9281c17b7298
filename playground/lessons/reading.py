"""Reads a lesson file. An error names the step and the cause."""

import contextlib
import re
import tomllib
from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from games.core import InputError, Json
from games.core.errors import quoted
from games.core.files import decode_text
from games.core.phrases import Numeral, Phrase
from games.core.shapes import read_value
from playground.classroom.models import MAX_TITLE
from playground.lessons.lesson import MAX_STEPS, MAX_TASKS, VERSION, Kind, Lesson, Step, Task

MAX_FILE_BYTES = 200_000
MAX_TEXT = 600
MAX_NOTES = 3000
MAX_CHOICES = 4
_MAX_DOTS = 100  # tomllib's memory grows with the square of a dotted key's length.

_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z]+)?")
_Choice = Annotated[str, Meta(min_length=1, max_length=100)]
_Text = Annotated[str, Meta(max_length=MAX_TEXT)]
_Notes = Annotated[str, Meta(max_length=MAX_NOTES)]
_Title = Annotated[str, Meta(min_length=1, max_length=120)]
_OF_A_LESSON = {
    "title": Annotated[str, Meta(min_length=1, max_length=MAX_TITLE)],
    "summary": _Text,
    "notes": _Notes,
}
_OF_A_STEP = {
    "title": _Title,
    "text": _Text,
    "why": _Text,
    "notes": _Notes,
    "choices": Annotated[list[_Choice], Meta(min_length=2, max_length=MAX_CHOICES)],
}
_OF_A_TASK = {"text": _Notes, "answer": _Notes}

_SHOWN = ("picture", "board", "exhibit")
_OPTIONAL = (*_SHOWN, "activity", "link", "choices", "answer", "why")
_FIELDS: dict[Kind, tuple[tuple[str, ...], tuple[str, ...]]] = {
    # Those that a kind needs, and those that it may have besides.
    "explain": ((), (*_SHOWN, "link")),
    "try": ((), (*_SHOWN, "link")),
    "together": (("exhibit",), ()),
    "game": (("activity",), ("picture", "board", "link")),
    "vote": (("choices",), (*_SHOWN, "why")),
    "question": (("choices", "answer"), (*_SHOWN, "why")),
    "quiz": (("choices", "answer"), (*_SHOWN, "why")),
}


def text_of(data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise InputError("a lesson file has at most %(most)s kB", most=MAX_FILE_BYTES // 1000)
    return re.sub("\r\n?", "\n", decode_text(data))


def read_lesson(text: str) -> Lesson:
    """What its steps name, such as games and pictures, is checked in checking.py."""
    given = _parse(text)
    if given.get("version") != VERSION or isinstance(given["version"], bool):
        raise InputError("the file must begin with “version = %(version)s”", version=VERSION)
    steps = read_value(given.get("step", []), list[dict[str, Any]], "step")
    tasks = read_value(given.get("task", []), list[dict[str, Any]], "task")
    _check_texts(given, _OF_A_LESSON)
    lesson: Lesson = read_value(given | {"step": [], "task": []}, Lesson)
    if not 1 <= len(steps) <= MAX_STEPS:
        raise InputError("a lesson has 1 to %d steps, and each begins with [[step]]", MAX_STEPS)
    if len(tasks) > MAX_TASKS:
        raise InputError("a worksheet has at most %d tasks", MAX_TASKS)
    for number, step in enumerate(steps, start=1):
        with at_step(number):
            lesson.steps.append(_read_step(step))
    for number, task in enumerate(tasks, start=1):
        with at_task(number):
            _check_texts(task, _OF_A_TASK)
            lesson.tasks.append(read_value(task, Task))
            _check_shown(task)
    return lesson


@contextlib.contextmanager
def at_step(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError("step %(number)d: %(why)s", number=number, why=error) from None


@contextlib.contextmanager
def at_task(number: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError("task %(number)d: %(why)s", number=number, why=error) from None


def _parse(text: str) -> Json:
    lines = text.split("\n")
    if any(line.count(".") > _MAX_DOTS for line in lines):
        raise InputError("a line has at most %d full stops", _MAX_DOTS)
    try:
        # By way of JSON, in which a room stores it.
        encoded = msgspec.json.encode(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise _syntax_error(str(error), lines) from None
    except (RecursionError, ValueError, OverflowError):
        raise InputError("a value is too large, or nested too deeply") from None
    if re.search(rb"(?<!\\)(\\\\)*\\u0000", encoded):
        raise InputError("a text holds a NUL character")
    try:
        return msgspec.json.decode(encoded, type=dict[str, Any])
    except (msgspec.ValidationError, RecursionError):
        raise InputError("a value is too large, or nested too deeply") from None


def _syntax_error(message: str, lines: list[str]) -> InputError:
    cause, _, place = message.rpartition(" (at ")
    number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
    if re.search("=\\s*\\[?[“”„]", line := lines[number - 1]):
        cause = Phrase("use straight quotation marks")
    elif "\N{NO-BREAK SPACE}" in line.partition('"')[0]:
        cause = Phrase("replace the no-break space with a plain one")
    fault = Phrase(
        "line %(line)s, %(text)s, is not TOML: %(why)s",
        line=Numeral(number),
        text=quoted(line.strip()),
        why=cause,
    )
    headings = re.findall(r"^\s*\[\[(step|task)\]\]", "\n".join(lines[:number]), re.MULTILINE)
    if headings[-1:] == ["step"]:
        return InputError("step %(number)d: %(why)s", number=headings.count("step"), why=fault)
    return InputError(fault)


def _check_texts(given: Json, shapes: Json, within: str = "") -> None:
    """Before the whole is read, so that an error names the language."""
    for name in filter(given.__contains__, shapes):
        if not (isinstance(texts := given[name], dict) and texts):
            read_value(texts, shapes[name], within + name)
            continue
        for language, text in texts.items():
            if not _LANGUAGE.fullmatch(language):
                raise InputError(
                    "%(given)s is no language’s code, such as en or de", given=quoted(language)
                )
            read_value(text, shapes[name], f"{within}{name}.{language}")


def _check_shown(given: Json) -> None:
    if sum(name in given for name in _SHOWN) > 1:
        raise InputError("choose one of picture, board and exhibit")


def _read_step(given: Json) -> Step:
    _check_texts(given, _OF_A_STEP)
    if isinstance(alone := given.get("alone"), dict):
        _check_texts(alone, {"title": _Title, "text": _Text}, "alone.")
    step: Step = read_value(given, Step)
    needed, allowed = _FIELDS[step.kind]
    for name in _OPTIONAL:
        names = {"kind": quoted(step.kind), "field": name}
        if name in given and name not in needed + allowed:
            raise InputError("a step of the kind %(kind)s has no field %(field)s", **names)
        if name in needed and name not in given:
            raise InputError("a step of the kind %(kind)s needs the field %(field)s", **names)
    _check_shown(given)
    lists = step.choices.values() if isinstance(step.choices, dict) else [step.choices]
    count, *others = set(map(len, lists))
    if others:
        raise InputError("every language needs the same number of choices")
    if "answer" in given:
        read_value(step.answer, Annotated[int, Meta(ge=1, le=count)], "answer")
    return step
