"""Runs a kit and a student's code in a child process, for the command. The server never does."""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import psutil

from games.core import InputError, Json
from playground.exercises.exercise import Exercise
from playground.exercises.judge import judge

_SPARE_SECONDS = 3.0
"""For starting, and for a kit to stop the code by itself, which tells more."""
_WAITING_SECONDS = 30.0
"""Beyond a request's processor time: for a slow disk, a busy computer, or code that sleeps."""
_LOOK_SECONDS = 0.1
_MAX_REPLY_BYTES = 4_000_000


class NoReply(Exception):
    """`kind` is "timeout" or "crash"."""

    def __init__(self, kind: str) -> None:
        self.kind = kind


class KitProcess:
    """A line in and a line out."""

    def __init__(self, process: "subprocess.Popen[bytes]", waiter: ThreadPoolExecutor) -> None:
        self._process, self._waiter = process, waiter

    def ask_line(self, line: str, seconds: float) -> str:
        """`seconds` are the process's own. Raises NoReply."""
        try:
            most = self._processor_seconds() + seconds + _SPARE_SECONDS
            deadline = time.monotonic() + seconds + _WAITING_SECONDS
            exchange = self._waiter.submit(self._exchange, line)  # Pipes have no portable timeout.
            while not wait([exchange], _LOOK_SECONDS).done:
                if self._processor_seconds() > most or time.monotonic() > deadline:
                    self._process.kill()
                    raise NoReply("timeout")
            reply = exchange.result()
        except (OSError, psutil.NoSuchProcess):
            raise NoReply("crash") from None
        if not reply.endswith(b"\n"):
            raise NoReply("crash")
        return reply.decode(errors="replace").strip()

    def _processor_seconds(self) -> float:
        times = psutil.Process(self._process.pid).cpu_times()
        return float(times.user + times.system)

    def _exchange(self, line: str) -> bytes:
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(f"{line}\n".encode())
        self._process.stdin.flush()
        return self._process.stdout.readline(_MAX_REPLY_BYTES)


class Solution:
    """A student's code, loaded into its exercise's kit."""

    def __init__(self, process: KitProcess, source: str) -> None:
        self._process, self._unsent = process, f"{json.dumps(source)}\n"

    def ask(self, request: Json) -> Any:
        """The kit's reply, or one like it if the process hangs or dies."""
        line, self._unsent = self._unsent + json.dumps(request), ""
        try:
            return json.loads(self._process.ask_line(line, request["seconds"]))
        except (NoReply, ValueError) as error:
            return {"stop": {"kind": getattr(error, "kind", "crash"), "is_loading": True}}


def check_solution(
    exercise: Exercise, programming_language: str, source: str, seed: str, language: str = "en"
) -> Json:
    """The judge's verdict. Raises InputError."""
    with running_solution(exercise, programming_language, source) as solution:
        report = solution.ask(exercise.request(seed))
    return judge(exercise, seed, report, language, programming_language)


@contextlib.contextmanager
def running_solution(
    exercise: Exercise, programming_language: str, source: str
) -> Iterator[Solution]:
    files = exercise.kit(programming_language)
    if programming_language == "javascript":
        ending = Path(__file__).with_name("kits").joinpath("node.js").read_text("utf-8")
        files = {"run.js": f"{files['kit.js']}\n{ending}"}
    with running_kit(files) as process:
        yield Solution(process, source)


@contextlib.contextmanager
def running_kit(files: dict[str, str], settings: Json | None = None) -> Iterator[KitProcess]:
    """Starts the `run.py` or `run.js` among the files. Raises InputError without Node.js."""
    if "run.py" in files:
        command = [sys.executable, "-E", "-B", "-X", "utf8", "run.py"]
    elif node := shutil.which("node"):
        command = [node, "run.js"]
    else:
        raise InputError("checking JavaScript needs Node.js, which is not installed")
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(1) as waiter:
        # Without this, a package.json further up could make a module of run.js.
        for name, text in (files | {"package.json": "{}"}).items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, "utf-8")
        with (
            contextlib.suppress(BrokenPipeError),
            subprocess.Popen(
                command,
                cwd=folder,
                env=os.environ | {"PLAYGROUND_SETTINGS": json.dumps(settings or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            ) as process,
        ):
            try:
                yield KitProcess(process, waiter)
            finally:
                process.kill()
