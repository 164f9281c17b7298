"""How a command ends early: with one line for a refused option, and quietly on Ctrl+C."""

import _thread
import sys
import threading
from types import TracebackType
from typing import Any

import typer

from games.core.errors import quoted

_RETRY_SECONDS = 0.05


def in_plain_words(error: typer.TyperException) -> str:
    """Names the option with its whole range and its value, where Typer quotes Pydantic."""
    option: Any = getattr(error, "param", None)
    cause: Any = error.__cause__
    if option is None or not hasattr(cause, "errors"):
        return error.format_message()
    name, fault = max(option.opts, key=len), cause.errors()[0]
    if reason := fault.get("ctx", {}).get("error"):  # Such as a word that is none of the choices.
        return f"{name}: {reason}"
    if not cause.title.endswith(("int", "float")):
        return error.format_message()
    allowed = "a whole number" if cause.title.endswith("int") else "a number"
    least, most = option.min, option.max
    if least is not None:
        allowed += f" of at least {least}" if most is None else f" from {least} to {most}"
    elif most is not None:
        allowed += f" up to {most}"
    return f"{name} must be {allowed}, not {quoted(str(fault['input']))}"


class Interrupts:
    """Notices a KeyboardInterrupt that a library has swallowed, or turned into another error.

    A handler of our own for the signal would keep Twisted and asyncio from installing theirs.
    """

    def __init__(self) -> None:
        self._seen = False

    def watch(self) -> None:
        sys.excepthook, sys.unraisablehook = self._printed, self._swallowed

    def caused(self, error: BaseException | None) -> bool:
        while error and not isinstance(error, KeyboardInterrupt):
            error = error.__cause__ or error.__context__
        self._seen |= error is not None
        return self._seen

    def _printed(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """An extension module prints why it cannot load, and then raises an ImportError."""
        if not self.caused(error):
            sys.__excepthook__(kind, error, trace)

    def _swallowed(self, unraisable: Any) -> None:
        """As in a finalizer, or in a callback from LLVM."""
        if isinstance(unraisable.exc_value, KeyboardInterrupt):
            again = threading.Timer(_RETRY_SECONDS, _thread.interrupt_main)
            again.daemon = True
            again.start()
        if not self.caused(unraisable.exc_value):
            sys.__unraisablehook__(unraisable)
