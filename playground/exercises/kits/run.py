"""Runs a student's code on an exercise's cases, and reports its answers or why it stopped.

As in the bots' kits, a line comes in and a line goes out:

    {"functions", "seconds", "cases"}   gives {"answers", "stop", "printed"}
    {"call": NAME, "seconds", ...}      gives {"result", "stop", "printed"}

The exercise's `driver` has `answer(student, case)`, and a `NAME(student, request)` for each call.
"""

from __future__ import annotations

import contextlib
import importlib
import inspect
import io
import json
import linecache
import math
import numbers
import random
import re
import reprlib
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any

_FILE = "bot.py"
_EMPTY_LOOP = re.compile(r"\s*while\b.*:\s*(pass|continue|\.\.\.)")
_MAX_CHARACTERS, _MAX_CALLS_DEEP, _LARGEST = 1000, 200, 1e300
_MAX_PRINTED, _LOADING_SECONDS = 15_000, 4
# Processor time, so that a busy computer fails no right solution. A browser does not count it.
_clock = time.monotonic if sys.platform == "emscripten" else time.thread_time


class Stop(BaseException):
    """No `except Exception` of a student's catches it. `kind` names a message, after `stop-`."""

    def __init__(self, kind: str, detail: str = "", line: int | None = None) -> None:
        self.kind, self.detail, self.line = kind, detail, line


class Student:
    """The student's code, as a driver uses it."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names = names
        self.kept = SimpleNamespace()
        """For whatever the driver keeps between requests."""
        self.function = ""
        """The last that was called."""

    def need(self, name: str) -> Any:
        self.function = name
        if not callable(self.names.get(name)):
            raise Stop("missing")
        return self.names[name]

    def call(self, name: str, *arguments: Any) -> Any:
        function = self.need(name)
        try:
            return function(*arguments)
        except TypeError as error:
            if _line_of(error) is None and inspect.isfunction(function):
                raise self.stop("parameters", detail=str(error)) from None
            raise

    def number(self, value: Any) -> float:
        """Stops unless the value, which the last function gave, is a finite number."""
        if value is None:
            raise self.stop("nothing")
        if isinstance(value, bool) or not isinstance(value, numbers.Real):
            raise self.stop("not-number", value)
        if value != value:
            raise self.stop("nan")
        if not abs(value) <= _LARGEST:  # type: ignore[operator]
            raise self.stop("infinite")
        return float(value)

    def stop(self, kind: str, *got: Any, detail: str = "") -> Stop:
        """To be raised. It points at the last function, and shows what that gave."""
        code = getattr(inspect.unwrap(self.names[self.function]), "__code__", None)
        line = code.co_firstlineno if code and code.co_filename == _FILE else None
        return Stop(kind, detail or ", ".join(map(reprlib.repr, got)), line)


class _Printed(io.TextIOBase):
    """Keeps the beginning of what is printed."""

    text = ""

    def write(self, text: str) -> int:
        if len(self.text) < _MAX_CHARACTERS:
            self.text = _clipped(self.text + text[:_MAX_CHARACTERS])
        return len(text)


class _Session:
    def __init__(self, source: str) -> None:
        module = sys.modules["bot"] = ModuleType("bot")
        vars(module)["input"] = _no_input
        linecache.cache[_FILE] = (len(source), None, source.splitlines(keepends=True), _FILE)
        sys.modules.pop("driver", None)
        self._driver, self._student = importlib.import_module("driver"), Student(vars(module))
        self._printed: list[str] = []
        self._stop: dict[str, Any] | None = None
        with self._watched(_clock() + _LOADING_SECONDS):
            exec(compile(source, _FILE, "exec", dont_inherit=True), vars(module))
        self._loading = self._printed[0], self._stop

    def reply(self, line: str) -> str:
        request = json.loads(line)
        self._printed, self._stop = [self._loading[0]], self._loading[1]
        deadline = _clock() + request.get("seconds", math.inf)
        self._need(request.get("functions", ()))
        if self._stop:
            found: dict[str, Any] = {}
            self._stop = self._stop | {"is_loading": True}
        elif "call" in request:
            found = {"result": self._result(request, deadline)}
        else:
            found = {"answers": self._answers(request["cases"], deadline)}
        return json.dumps(
            found | {"stop": self._stop, "printed": self._printed}, separators=(",", ":")
        )

    def _need(self, functions: list[str]) -> None:
        for name in functions:
            if not (self._stop or callable(self._student.names.get(name))):
                self._stop = {"kind": "missing", "function": name}

    def _result(self, request: dict[str, Any], deadline: float) -> Any:
        # Watching each line would slow a long run down. Whoever asks keeps the time.
        with self._watched(deadline, is_traced=False):
            return getattr(self._driver, request["call"])(self._student, request)

    def _answers(self, cases: list[Any], deadline: float) -> list[Any]:
        answers = []
        for case in cases:
            with self._watched(deadline):
                answers.append(self._driver.answer(self._student, case))
            if self._stop:
                break
        return answers

    @contextlib.contextmanager
    def _watched(self, deadline: float, *, is_traced: bool = True) -> Iterator[None]:
        """Notes what the code prints, and whatever stops it."""
        printed, earlier, limit = _Printed(), sys.gettrace(), sys.getrecursionlimit()
        try:
            with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(printed):
                # A browser's stack may end before Python's does, which would be fatal.
                sys.setrecursionlimit(len(list(traceback.walk_stack(None))) + _MAX_CALLS_DEEP)
                sys.settrace(_timer(deadline) if is_traced else earlier)
                try:
                    yield
                finally:
                    sys.settrace(earlier)
                    sys.setrecursionlimit(limit)
        except BaseException as error:
            self._stop = _described(error) | {"function": self._student.function}
        self._printed.append(printed.text if sum(map(len, self._printed)) < _MAX_PRINTED else "")


def start(source: str, settings: str = "", seed: int | None = None) -> Callable[[str], str]:
    """The student's code, freshly loaded, as a function from a request to its reply."""
    random.seed(seed)
    return _Session(source).reply


def _timer(deadline: float) -> Any:
    """Unlike a signal, it works on Windows and in a browser."""
    lines = 0

    def on_line(frame: FrameType, event: str, _value: Any) -> Any:
        nonlocal lines
        lines += 1
        if not lines % 32 and _clock() > deadline:
            raise Stop("timeout", line=_line_of_loop(frame))
        return on_line

    def on_call(frame: FrameType, _event: str, _value: Any) -> Any:
        if frame.f_code.co_filename != _FILE:
            return None
        if has_empty_loop:  # Up to Python 3.11, that begins no new line.
            frame.f_trace_opcodes = True
        return on_line

    has_empty_loop = any(map(_EMPTY_LOOP.match, linecache.getlines(_FILE)))
    return on_call


def _line_of_loop(frame: FrameType) -> int:
    """The innermost `while` that the code is in, for that is the likely culprit."""
    import ast

    tree = ast.parse("".join(linecache.getlines(_FILE)))
    loops = [each for each in ast.walk(tree) if isinstance(each, ast.While)]
    for each, line in traceback.walk_stack(frame):
        around = [loop.lineno for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]
        if around and each.f_code.co_filename == _FILE:
            return max(around)
    return frame.f_lineno


def _no_input(_prompt: object = "") -> str:
    raise Stop("input")


def _described(error: BaseException) -> dict[str, Any]:
    line = _line_of(error)
    if isinstance(error, Stop):
        return {"kind": error.kind, "line": error.line or line, "detail": _clipped(error.detail)}
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        detail = f"{type(error).__name__}: {error.msg}"
        return {"kind": "syntax", "line": error.lineno or None, "detail": _clipped(detail)}
    if isinstance(error, KeyboardInterrupt):  # A page ends a long run this way.
        return {"kind": "timeout", "line": line, "detail": ""}
    if isinstance(error, RecursionError):
        return {"kind": "recursion", "line": _commonest_line(error), "detail": ""}
    if isinstance(error, ModuleNotFoundError):
        return {"kind": "import", "line": line, "detail": _clipped(str(error.name))}
    detail = "".join(traceback.format_exception_only(type(error), error))
    return {"kind": "crash", "line": line, "detail": _clipped(detail.strip())}


def _lines_of(error: BaseException) -> list[int]:
    calls = traceback.walk_tb(error.__traceback__)
    return [line for frame, line in calls if frame.f_code.co_filename == _FILE and line]


def _line_of(error: BaseException) -> int | None:
    return next(reversed(_lines_of(error)), None)


def _commonest_line(error: BaseException) -> int | None:
    lines = _lines_of(error)
    return max(lines, key=lines.count, default=None)


def _clipped(text: str) -> str:
    return text[:_MAX_CHARACTERS].encode(errors="replace").decode()


if __name__ == "__main__":
    # The first line is the code.
    _requests, _replies = sys.stdin.buffer, sys.stdout.buffer
    sys.stdin = io.StringIO()
    _reply = start(json.loads(_requests.readline()))
    for _asked in _requests:
        _replies.write(f"{_reply(_asked.decode())}\n".encode())
        _replies.flush()
