"""The author's agent, as answers for the bot socket. A file is read again whenever it is saved."""

import contextlib
import os
import sys
import time
import traceback
from pathlib import Path
from typing import Any

from agents.core import Agent, Budget, make_agent
from agents.core.function_agent import Choose
from games.core import InputError, Json
from games.core.user_code import is_python_file
from playground.bots.kits.run import answer_line
from playground.bots.limits import MAX_ERROR_CHARACTERS

AgentLike = str | os.PathLike[str] | Choose | Agent
"""A function `choose`, a file that defines one, an agent, or the name of one of ours."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def file_named(given: object) -> Path | None:
    is_file = isinstance(given, os.PathLike) or (isinstance(given, str) and is_python_file(given))
    return Path(given).resolve() if is_file else None  # type: ignore[arg-type]


class OwnAgent:
    def __init__(self, game: str, given: AgentLike) -> None:
        """Raises InputError."""
        self._game, self._path = game, file_named(given)
        self._given: Any = self._path or given
        self._saved_at = self._file_time()
        self._agent: Agent | None = self._load()

    @property
    def title(self) -> str:
        if self._path or isinstance(self._given, str):
            return Path(self._given).name
        return str(getattr(self._given, "__name__", type(self._given).__name__))

    @property
    def advice(self) -> str:
        """After an error."""
        if self._path:
            return f"Mend {self._path.name} and save it, and the same game goes on."
        return "Mend the function and make the same call again, and the same game goes on."

    @property
    def has_changed(self) -> bool:
        return self._file_time() not in (None, self._saved_at)

    def answer(self, state: Any) -> Json:
        """An error is printed, and becomes an answer that reports a crash."""
        began = time.perf_counter()
        try:
            answer = {"action": answer_line(self._latest().decide(state, Budget()))}
        except InputError as error:
            if (cause := error.__cause__) and cause.__traceback__:
                calls = traceback.format_tb(cause.__traceback__.tb_next)
                say("".join(calls).rstrip("\n"))
            say(str(error))
            answer = {"failure": "crash", "error": str(error)[:MAX_ERROR_CHARACTERS]}
        return {**answer, "seconds": time.perf_counter() - began}

    def _latest(self) -> Agent:
        if self.has_changed or self._agent is None:
            self._saved_at, self._agent = self._file_time(), None
            self._agent = self._load()
            say(f"Read {self.title} again.")
        return self._agent

    def _load(self) -> Agent:
        given = self._given
        if hasattr(given, "decide"):
            return make_agent(self._game, lambda state: given.decide(state, Budget()))
        if not (callable(given) or isinstance(given, str | Path)):
            raise InputError("the agent must be a function choose(state), a .py file or a name")
        return make_agent(self._game, given)

    def _file_time(self) -> int | None:
        with contextlib.suppress(OSError):  # Some editors take a file away while they save it.
            return self._path.stat().st_mtime_ns if self._path else None
        return None
