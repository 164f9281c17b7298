"""A bot as a child process that reads a line and answers it, and every way that can fail.

The contest client and the relay share this. The relay's download includes its text, so it must
run on Python 3.9 with only the standard library.
"""

from __future__ import annotations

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

MAX_UNASKED_BYTES = 4096

_POLL_SECONDS = 0.1
_EXIT_SECONDS = 1.0
_SHELL_WORDS = ("|", "<", ">", ">>", "2>", "2>&1", "&&")
_COMMAND_ADVICE = 'give the whole command as one argument, as in "python bot.py"'


class BotError(Exception):
    """The bot cannot start, or gave no answer. The message tells its author why."""


class BotTimeout(BotError):
    pass


class BotProcess:
    """`stop` ends the bot and the processes that it started. Raises BotError."""

    def __init__(self, command: str, environment: dict[str, str] | None = None) -> None:
        words, windows = split_command(command), sys.platform == "win32"
        try:
            self._process = subprocess.Popen(
                command if windows else words,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                env={**os.environ, **(environment or {})},
                start_new_session=not windows,
            )
        except FileNotFoundError:
            raise not_found(words[0]) from None
        except OSError as error:
            cause = f"cannot start the bot {words[0]!r} ({error.strerror})"
            raise BotError(f"{cause}; {_COMMAND_ADVICE}") from None
        self.is_writing = False
        """Whether a line waits because the bot does not read it."""
        self._unread = b""
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[str | BotError | None] = queue.SimpleQueue()
        # Pipes have no portable timeout, so a thread does all that can block.
        self._thread = threading.Thread(target=self._converse, name="bot", daemon=True)
        self._thread.start()

    @property
    def exit_status(self) -> int | None:
        return self._process.returncode

    def ask(self, line: str, seconds: float) -> str:
        """The bot's answer. Raises BotTimeout, or BotError if it has ended or floods."""
        self._lines.put(line)
        try:
            answer = self._await_answer(seconds)
        except queue.Empty:
            advice = "it must answer each line and flush its output"
            raise BotTimeout(f"the bot stayed silent for {seconds:g} s; {advice}") from None
        if answer is None:
            raise BotError(self._explain_exit())
        if isinstance(answer, BotError):
            raise answer
        return answer

    def answers_at_exit(self) -> bool:
        """After a timeout: ends its input, which makes a program write what it did not flush."""
        self._close_input()
        with contextlib.suppress(queue.Empty):
            return isinstance(self._answers.get(timeout=_EXIT_SECONDS), str) and self._has_exited()
        return False

    def stop(self) -> None:
        """Its input ends first, so that it can finish by itself."""
        self._lines.put(None)
        try:
            self._close_input()
            self._has_exited()
        finally:
            self._kill_tree()
        self._thread.join(_EXIT_SECONDS)
        if not self._thread.is_alive():
            for pipe in filter(None, (self._process.stdin, self._process.stdout)):
                pipe.close()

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
            self._write(line.encode() + b"\n")
            # The contest lets a bot leave out the line end, and its answers are one letter.
            self._answers.put(self._read(needs_line_end=line.startswith("{")))

    def _write(self, unsent: bytes) -> None:
        assert self._process.stdin is not None
        self.is_writing = True
        # If the bot has gone, reading tells more than this error would.
        with contextlib.suppress(OSError, ValueError):
            while unsent:
                unsent = unsent[self._process.stdin.write(unsent) :]
        self.is_writing = False

    def _read(self, needs_line_end: bool) -> str | BotError | None:
        """Gives None at the end of the bot's output."""
        assert self._process.stdout is not None
        while len(self._unread) <= MAX_UNASKED_BYTES:
            answer, line_end, rest = self._unread.lstrip().partition(b"\n")
            is_whole = answer and (line_end or not needs_line_end)
            if is_whole or not (more := self._process.stdout.read(4 * MAX_UNASKED_BYTES)):
                self._unread = rest
                return answer.decode("utf-8-sig", errors="replace").strip() if answer else None
            self._unread += more
        return BotError(
            f"the bot floods its output with more than {MAX_UNASKED_BYTES} bytes; "
            "write one answer for each line, and everything else to standard error"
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
        if self._process.stdin and not self.is_writing:
            self._process.stdin.close()

    def _has_exited(self) -> bool:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_EXIT_SECONDS)
        return self._process.returncode is not None

    def _kill_tree(self) -> None:
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._process.pid, signal.SIGKILL)
            elif self._process.poll() is None:  # A .bat file would leave its program running.
                tree = ["taskkill", "/F", "/T", "/PID", str(self._process.pid)]
                subprocess.run(tree, capture_output=True)
        self._process.kill()
        self._process.wait()


def split_command(command: str) -> list[str]:
    """Raises BotError."""
    try:
        words = shlex.split(command, posix=sys.platform != "win32")
    except ValueError as error:
        raise BotError(f"cannot read the bot's command: {str(error).lower()}") from None
    if not words:
        raise BotError("the bot's command is empty")
    unquoted = set(words) & set(command.split())
    if operator := next((word for word in _SHELL_WORDS if word in unquoted), None):
        raise BotError(f"the bot is started without a shell, so {operator} does not work")
    return words


def not_found(program: str) -> BotError:
    cause = f"was not found; {_COMMAND_ADVICE}"
    with contextlib.suppress(OSError):  # The name may be too long for a file.
        if Path(program).is_file():
            cause = 'needs its interpreter, as in "python bot.py", or its path, as in ./bot'
    return BotError(f"cannot run the bot: {program!r} {cause}")


def exit_cleanly_on_signals() -> None:
    """Unwinds as for Ctrl+C. A bot has a session of its own, so only this process can end it."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda number, _frame: sys.exit(128 + number))
