"""A bot as a child process that gets one line and owes one answer, and every way that can fail."""

import contextlib
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Self

from games.core import InputError
from games.core.errors import quoted

MAX_UNASKED_BYTES = 4096

_POLL_SECONDS = 0.1
_EXIT_SECONDS = 1.0
_START_FACTOR = 2
_SHELL_WORDS = ("|", "<", ">", ">>", "2>", "2>&1", "&&")


class BotError(InputError):
    """The bot cannot go on. The message tells its author why."""

    code = "bot"


class BotProcess:
    """Leaving the `with` block ends the bot and the processes that it started.

    The bot has `timeout` seconds for an answer, and twice that for its first.
    """

    def __init__(self, command: str, timeout: float) -> None:
        self._process = _start(command)
        self._timeout = timeout
        self._answered = self._writing = False
        self._unread = b""
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[str | BotError | None] = queue.SimpleQueue()
        # Pipes have no portable timeout, so a thread does all that can block.
        self._worker = threading.Thread(target=self._converse, name="bot", daemon=True)
        self._worker.start()

    @property
    def exit_status(self) -> int | None:
        return self._process.returncode

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lines.put(None)
        try:
            self._close_input()
            self._has_exited()
        finally:
            _kill_tree(self._process)
        self._worker.join(_EXIT_SECONDS)
        if not self._worker.is_alive():
            for pipe in filter(None, (self._process.stdin, self._process.stdout)):
                pipe.close()

    def ask(self, line: str) -> str:
        """The bot's next line, or what it has written of one. Raises BotError."""
        allowed = self._timeout * (1 if self._answered else _START_FACTOR)
        self._lines.put(line)
        try:
            answer = self._await_answer(allowed)
        except queue.Empty:
            raise BotError(self._explain_silence(allowed)) from None
        if answer is None:
            raise BotError(self._explain_exit())
        if isinstance(answer, BotError):
            raise answer
        self._answered = True
        return answer

    def _await_answer(self, seconds: float) -> str | BotError | None:
        deadline = time.monotonic() + seconds
        while (left := deadline - time.monotonic()) > 0:
            # A child of the bot may keep the pipe open after the bot itself has gone.
            exited = self._process.poll() is not None
            try:
                return self._answers.get(timeout=min(left, _POLL_SECONDS))
            except queue.Empty:
                if exited:
                    return None
        return self._answers.get_nowait()

    def _converse(self) -> None:
        while (line := self._lines.get()) is not None:
            self._write(line)
            self._answers.put(self._read())

    def _write(self, line: str) -> None:
        assert self._process.stdin is not None
        self._writing = True
        # If the bot has gone, reading tells more than this error would.
        with contextlib.suppress(OSError, ValueError):
            self._process.stdin.write(line.encode() + b"\n")
        self._writing = False

    def _read(self) -> str | BotError | None:
        assert self._process.stdout is not None
        while len(self._unread) <= MAX_UNASKED_BYTES and not self._unread.strip():
            if not (chunk := self._process.stdout.read(4 * MAX_UNASKED_BYTES)):
                return None
            self._unread += chunk
        if len(self._unread) > MAX_UNASKED_BYTES:
            return BotError(
                f"the bot floods its output with more than {MAX_UNASKED_BYTES} bytes; "
                "write one letter for each board, and everything else to standard error"
            )
        answer, _, self._unread = self._unread.lstrip().partition(b"\n")
        return answer.decode("utf-8-sig", errors="replace").strip()

    def _explain_silence(self, seconds: float) -> str:
        if self._writing:
            return "the bot does not read the boards on its standard input"
        # A program's output buffer is written when it exits, which the end of its input causes.
        self._close_input()
        with contextlib.suppress(queue.Empty):
            if isinstance(self._answers.get(timeout=_EXIT_SECONDS), str) and self._has_exited():
                return (
                    f"the bot answered only when its input was closed after {seconds:g} s: "
                    "it must flush its output after each move (in Python, "
                    "print(move, flush=True)) and read one line at a time; if it is just slow, "
                    "raise --timeout"
                )
        return (
            f"the bot stayed silent for {seconds:g} s; it must write N, E, S or W for each "
            "line and flush its output (--timeout allows more time)"
        )

    def _explain_exit(self) -> str:
        if not self._has_exited():
            return "the bot closed its standard output without answering"
        status = self._process.returncode
        if status == 0:
            return "the bot exited without answering; it must keep reading until its input ends"
        cause = f"signal {-status}" if status < 0 else f"exit status {status}"
        return f"the bot crashed with {cause}"

    def _close_input(self) -> None:
        if self._process.stdin and not self._writing:
            self._process.stdin.close()

    def _has_exited(self) -> bool:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)
        return self._process.returncode is not None


def _start(command: str) -> subprocess.Popen[bytes]:
    windows = sys.platform == "win32"
    try:
        words = shlex.split(command, posix=not windows)
    except ValueError as error:
        raise BotError(f"cannot read the bot's command: {str(error).lower()}") from None
    if not words:
        raise BotError("the bot's command is empty")
    unquoted = set(words) & set(command.split())
    if operator := next((word for word in _SHELL_WORDS if word in unquoted), None):
        raise BotError(f"the bot is started without a shell, so {operator} does not work")
    example = 'give the whole command as one argument, as in "python bot.py"'
    try:
        return subprocess.Popen(
            command if windows else words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            start_new_session=not windows,
        )
    except FileNotFoundError:
        if Path(words[0]).is_file():
            raise BotError(
                f"the bot {quoted(words[0], 200)} needs its interpreter, as in "
                '"python bot.py", or its path, as in ./bot'
            ) from None
        raise BotError(f"the bot {quoted(words[0], 200)} was not found; {example}") from None
    except OSError as error:
        raise BotError(
            f"cannot start the bot {quoted(words[0], 200)} ({error.strerror}); {example}"
        ) from None


def _kill_tree(process: subprocess.Popen[bytes]) -> None:
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()
