"""An exercise's words, from its TOML file, in one language and for one programming language."""

import functools
import re
import tomllib
from pathlib import Path
from typing import Any

import msgspec

LANGUAGES = ("en", "de")
_SHARED = Path(__file__).with_name("messages.toml")
_CODE = re.compile(r"(?<!`)`[^`\n]+`(?!`)")
_IN_JAVASCRIPT = {"True": "true", "False": "false", "None": "null", "math.inf": "Infinity"}
_PYTHON = re.compile(r"\b(?:True|False|None|math\.inf|[a-z]+(?:_[a-z]+)+)\b")


class Mistake(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    """A few plain words, for a host's list."""
    text: str


class Texts(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """All is Markdown but the titles, `summary`, `picture` and `starter`."""

    title: str
    summary: str
    statement: str
    picture: str
    """Says what the picture shows."""
    starter: str
    hints: list[str]
    """Each gives away more than the one before."""
    ending: str
    mistakes: dict[str, Mistake]
    messages: dict[str, str]

    def say(self, message: str, language: str, /, **facts: Any) -> str:
        shown = {name: figure(fact, language) for name, fact in facts.items()}
        return self.messages[message].format_map(shown)


@functools.cache
def read_texts(path: Path, language: str, programming_language: str) -> Texts:
    """Any text may be a table by language or by programming language, or by both."""
    chosen = (language if language in LANGUAGES else "en", programming_language)
    shared, own = (_chosen(_read(each), chosen) for each in (_SHARED, path))
    return msgspec.convert(own | {"messages": shared | own.get("messages", {})}, Texts)


def figure(value: Any, language: str) -> str:
    """A number as the reader writes it. Anything else stays as it is."""
    if not isinstance(value, float):
        return str(value)
    text = f"{value + 0.0:.7g}".replace("inf", "∞")
    return text.replace(".", ",") if language == "de" else text


def camel_case(name: str) -> str:
    return re.sub(r"_([a-z])", lambda found: found[1].upper(), name)


@functools.cache
def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))


def _chosen(value: Any, keys: tuple[str, str]) -> Any:
    if isinstance(value, str):
        return _CODE.sub(_as_javascript, value) if "javascript" in keys else value
    if isinstance(value, list):
        return [_chosen(each, keys) for each in value]
    if key := next((key for key in keys if key in value), None):
        return _chosen(value[key], keys)
    return {name: _chosen(each, keys) for name, each in value.items()}


def _as_javascript(code: re.Match[str]) -> str:
    """Names between backticks are written as Python has them."""
    return _PYTHON.sub(lambda word: _IN_JAVASCRIPT.get(word[0]) or camel_case(word[0]), code[0])
