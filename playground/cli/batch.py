"""`--batch` and `--json`: one JSON object per line, in and out."""

import contextlib
import io
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, TextIO, TypeVar

import msgspec
import typer

from games.core import InputError
from games.core.shapes import read_json

MAX_LINE_CHARACTERS = 65_536

Question = TypeVar("Question")


def print_json(value: Any) -> None:
    print_data(msgspec.json.encode(value, enc_hook=str).decode())  # Phrases are in English.


def print_data(text: str) -> None:
    """In UTF-8, since a pipe on Windows would get a code page that lacks most letters."""
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.encoding != "utf-8":
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
    print(text, flush=True)


def run_batch(source: str, shape: type[Question], answer: Callable[[Question], Any]) -> None:
    """Answer each line in order. A bad line gets an error object, and the exit status is 2."""
    failed = False
    with open_text(source) as stream:
        for number, line in enumerate(bounded_lines(stream), start=1):
            try:
                if line is None:
                    raise InputError(f"longer than {MAX_LINE_CHARACTERS} characters")
                if line.strip():
                    print_json(answer(read_json(line.strip(), shape, strict=False)))
            except InputError as error:
                failed = True
                print_json({"error": f"line {number}: {error}"})
    if failed:
        raise typer.Exit(2)


@contextlib.contextmanager
def open_text(source: str) -> Iterator[TextIO]:
    """A file, or standard input for "-": UTF-8, or UTF-16 as PowerShell writes it."""
    binary = _open(source)
    start = binary.peek(4)[:4] if isinstance(binary, io.BufferedReader) else b""
    with io.TextIOWrapper(binary, json.detect_encoding(start), errors="replace") as stream:
        yield stream


def read_bytes(source: str, most: int) -> bytes:
    """The start of a file, or of standard input for "-"."""
    try:
        with _open(source) as stream:
            return stream.read(most)
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None


def _open(source: str) -> BinaryIO:
    if source == "-" and sys.stdin is None:
        raise InputError("cannot read -: standard input is closed")
    try:
        return sys.stdin.buffer if source == "-" else Path(source).open("rb")
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None


def bounded_lines(stream: TextIO) -> Iterator[str | None]:
    """Yield each line, or None in place of one that is too long to keep."""
    while line := stream.readline(MAX_LINE_CHARACTERS + 1):
        if line.endswith("\n") or len(line) <= MAX_LINE_CHARACTERS:
            yield line
            continue
        yield None
        while line and not line.endswith("\n"):
            line = stream.readline(MAX_LINE_CHARACTERS)
