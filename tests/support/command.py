"""Runs the `playground` command as a user would."""

import os
import subprocess
import tempfile
from pathlib import Path

from tests.support import forking
from tests.support.server import PLAYGROUND, ROOT

_SECONDS = 300


def playground(*arguments, stdin=b"", env=None):
    command, env = [*PLAYGROUND, *map(str, arguments)], {**os.environ, **(env or {})}
    if forking.can_fork(command, env, ROOT):
        done = _run_forked(command, env, stdin)
    else:
        options = {"capture_output": True, "cwd": ROOT, "env": env, "timeout": _SECONDS}
        done = subprocess.run(command, input=stdin, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def _run_forked(command, env, typed):
    with tempfile.TemporaryDirectory() as folder:
        stdin, stdout, stderr = (Path(folder, name) for name in ("in", "out", "err"))
        stdin.write_bytes(typed)
        fork = forking.Fork(command, env, stdin=stdin, stdout=stdout, stderr=stderr)
        try:
            status = fork.wait(_SECONDS)
        finally:
            fork.kill()
        return subprocess.CompletedProcess(
            command, status, stdout.read_bytes(), stderr.read_bytes()
        )


def refusal(*arguments, run=playground, **options):
    """The one line with which the command refuses bad input."""
    done = run(*arguments, **options)
    assert (done.returncode, done.stdout) == (2, ""), done
    [line] = done.stderr.splitlines()
    return line
