"""Starts Python programs as forks of a process that has loaded the libraries already.

Loading them is most of a server's start, and the tests start over a hundred servers. None of
Playground's own code is loaded beforehand, so a fork starts as any server does.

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

IS_AVAILABLE = sys.platform == "linux"  # On macOS, system libraries do not survive a fork.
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

_asking = threading.Lock()


class Fork:
    """Like a `subprocess.Popen` of `python -m ...` or `python -c ...` that appends to `log`."""

    def __init__(self, command, env, cwd, log):
        self.args, self.returncode = command, None
        self.pid = _ask(arguments=command[1:], env=env, cwd=str(cwd), log=str(log))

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
    parent = subprocess.Popen([sys.executable, "-P", __file__], **pipes)
    atexit.register(parent.communicate)
    return parent


def _load_libraries():
    gc.disable()
    for name in LIBRARIES:
        importlib.import_module(name)
    import numba

    numba.njit(lambda: 0)()  # Numba loads half of itself for its first kernel.
    gc.freeze()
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


def _run(arguments, env, cwd, log):
    with open(os.devnull) as nothing, open(log, "ab") as output:  # noqa: PTH123
        for number, file in enumerate([nothing, output, output]):
            os.dup2(file.fileno(), number)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.path.insert(0, cwd)
    option, program, *sys.argv[1:] = arguments
    if option == "-m":
        runpy.run_module(program, run_name="__main__", alter_sys=True)
    else:
        exec(program, {"__name__": "__main__"})


if __name__ == "__main__":
    _load_libraries()
    _run(**_answer_requests())
