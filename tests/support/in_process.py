"""As command.py, without the second or more that each new process takes to load.

For commands that neither set Django up nor depend on their process's streams or signals.
"""

import contextlib
import functools
import io
import signal
import subprocess
import sys
from unittest import mock

from playground import cli
from tests.support import command
from tests.support.server import ROOT

_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


class _Output(io.TextIOWrapper):
    """The command replaces only a plain wrapper with one of its own."""


def playground(*arguments, stdin=b""):
    argv = ["playground", *map(str, arguments)]
    stdout, stderr = (_Output(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    typed = io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin)), "utf-8")
    hooks = {"excepthook": sys.excepthook, "unraisablehook": sys.unraisablehook}
    with (
        mock.patch.multiple(sys, argv=argv, stdin=typed, stdout=stdout, stderr=stderr, **hooks),
        contextlib.chdir(ROOT),
        contextlib.ExitStack() as afterwards,
    ):
        for number in _SIGNALS:
            afterwards.callback(signal.signal, number, signal.getsignal(number))
        try:
            cli.main()
        except SystemExit as ending:
            status = ending.code or 0
    printed = (stream.buffer.getvalue().decode() for stream in (stdout, stderr))
    return subprocess.CompletedProcess(argv, status, *printed)


refusal = functools.partial(command.refusal, run=playground)
