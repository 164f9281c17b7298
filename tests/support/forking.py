"""Starts Python programs as forks of a process that has loaded the libraries and the agents.

Loading them is most of a server's start, and the tests start over a hundred servers. Django is not
set up beforehand, so each fork reads its own settings and data.

Run as a program, this file is that parent. It answers each line of JSON with one.
"""

import atexit
import functools
import gc
import importlib
import json
import os
import runpy
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
GAMES = ["backgammon", "2048", "pacman"]
LIBRARIES = [
    "autobahn.twisted.websocket",
    "confusable_homoglyphs.confusables",
    "django.core.asgi",
    "django.core.management",
    "django.db.backends.sqlite3.base",
    "django.db.migrations.executor",
    "django.forms",
    "django.shortcuts",
    "django.template.defaulttags",
    "django.views.generic",
    "filelock",
    "msgspec",
    "numpy.random",
    "prometheus_client",
    "psutil",
    "pydantic.type_adapter",  # for Typer
    "rustworkx",
    "segno",
    "twisted.internet.asyncioreactor",
    "twisted.web.http",
    "typer",
    "uvloop",
]
# How the names of variables begin that Python, a library or an agent reads while it loads.
READ_EARLY = ("PYTHON", "LANG", "LC_", "TZ", "HOME", "XDG_", "NUMBA_", "PLAYGROUND_CACHE_DIR")

_asking = threading.Lock()
_environment = dict(os.environ)  # The parent's, from before any test has changed it.


def can_fork(command, env, cwd):
    changed = {name for name, _ in env.items() ^ _environment.items()}
    return (
        sys.platform == "linux"  # On macOS, system libraries do not survive a fork.
        and (command[0], cwd) == (sys.executable, ROOT)
        and command[1] in ("-m", "-c")
        and not any(name.startswith(READ_EARLY) for name in changed)
    )


class Fork:
    """Like a `subprocess.Popen` of `python -m ...` or `python -c ...` whose streams are paths."""

    def __init__(self, command, env, *, stdin=os.devnull, stdout, stderr):
        self.args, self.returncode = command, None
        streams = [str(path) for path in (stdin, stdout, stderr)]
        self.pid = _ask(arguments=command[1:], env=env, streams=streams)

    def poll(self):
        if self.returncode is None:
            self.returncode = _ask(poll=self.pid)
        return self.returncode

    def wait(self, timeout=float("inf")):
        deadline = time.monotonic() + timeout
        while self.poll() is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def _ask(**request):
    with _asking:
        parent = _parent()
        print(json.dumps(request), file=parent.stdin, flush=True)
        return json.loads(parent.stdout.readline())


@functools.cache
def _parent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    parent = subprocess.Popen([sys.executable, "-m", __name__], cwd=ROOT, env=_environment, **pipes)
    atexit.register(parent.communicate)
    return parent


def _load():
    from playground.realtime.warmup import WarmUp

    gc.disable()
    for name in LIBRARIES:
        importlib.import_module(name)
    for game in GAMES:
        WarmUp(game).load()
    gc.enable()


def _answer_requests():
    """Returns only in a fork, with the request that made it."""
    # Ctrl+C is for the servers. The tests still have to ask whether those have ended.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for request in map(json.loads, sys.stdin):
        if "poll" in request:
            has_ended, status = os.waitpid(request["poll"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if has_ended else None
        elif (answer := os.fork()) == 0:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            return request
        print(json.dumps(answer), flush=True)
    sys.exit()


def _run(arguments, env, streams):
    for number, path in enumerate(streams):
        with Path(path).open("ab" if number else "rb") as file:
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(env)
    option, program, *sys.argv[1:] = arguments
    if option == "-m":
        runpy.run_module(program, run_name="__main__", alter_sys=True)
    else:
        exec(program, {"__name__": "__main__"})


if __name__ == "__main__":
    _load()
    _run(**_answer_requests())
