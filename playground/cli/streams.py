"""Standard streams whose failures end a command with one line, and a progress bar on them."""

import contextlib
import errno
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any, TextIO

from games.core import InputError

_LOG_EVERY_SECONDS = 30


class _ClosedInput(io.RawIOBase):
    def readable(self) -> bool:
        return True

    def readinto(self, _buffer: Any) -> int:
        raise InputError("standard input is closed")


class _Messages(io.TextIOWrapper):
    """Standard error. Work goes on although nobody can be told of its progress."""

    def write(self, text: str) -> int:
        try:
            return super().write(text)
        except OSError as error:
            self._fail(error)
        return len(text)

    def flush(self) -> None:
        try:
            super().flush()
        except OSError as error:
            self._fail(error)

    def _fail(self, error: OSError) -> None:
        """What is still buffered would fail again, at the latest as Python exits."""
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self.fileno())


class _Results(_Messages):
    """Standard output. It exits, since a command may take an OSError for one of its own."""

    def _fail(self, error: OSError) -> None:
        super()._fail(error)
        # Whoever closes a pipe has read enough. Windows calls that an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            sys.exit(1)
        print(f"playground: cannot write the output: {error.strerror}", file=sys.stderr)
        sys.exit(2)


def guard_streams() -> None:
    _occupy_closed_descriptors()
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_ClosedInput()), "utf-8")
    sys.stdout, sys.stderr = _guarded(sys.stdout, _Results), _guarded(sys.stderr, _Messages)


def _occupy_closed_descriptors() -> None:
    """Otherwise a file that we open would pass for a standard stream."""
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


def _guarded(stream: TextIO | None, guard: type[_Messages]) -> TextIO:
    if stream is None:
        return open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123
    if type(stream) is not io.TextIOWrapper:
        return stream
    stream.flush()
    return guard(
        stream.buffer,
        stream.encoding,
        # A name may not fit the encoding, as in a pipe on Windows.
        errors="backslashreplace",
        line_buffering=stream.line_buffering,
        write_through=stream.write_through,
    )


@contextlib.contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float, str], None]]:
    """Gives a function that takes the fraction done and a note. A log file gets rare lines."""
    if not sys.stderr.isatty():
        yield _line_logger(title)
        return
    from rich.console import Console
    from rich.progress import Progress, TextColumn

    note_column = TextColumn("{task.fields[note]}", markup=False)
    with Progress(
        *Progress.get_default_columns(), note_column, console=Console(stderr=True)
    ) as bar:
        task = bar.add_task(title, total=1, note="")
        yield lambda fraction, note: bar.update(task, completed=fraction, note=note)


def _line_logger(title: str) -> Callable[[float, str], None]:
    logged_at = time.monotonic()

    def log(fraction: float, note: str) -> None:
        nonlocal logged_at
        if time.monotonic() - logged_at >= _LOG_EVERY_SECONDS:
            logged_at = time.monotonic()
            print(f"{title} {fraction:.0%}: {note}", file=sys.stderr, flush=True)

    return log
