"""Ctrl+C ends a command quietly, also while a library loads or compiles."""

import _thread
import sys
import threading
from types import TracebackType
from typing import Any

_RETRY_SECONDS = 0.05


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
