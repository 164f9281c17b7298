"""Runs the `playground` command as a user would."""

import os
import subprocess

from tests.support.server import PLAYGROUND, ROOT


def playground(*arguments, stdin=b"", env=None):
    done = subprocess.run(
        [*PLAYGROUND, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        cwd=ROOT,
        env={**os.environ, **(env or {})},
        timeout=300,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def refusal(*arguments, run=playground, **options):
    """The one line with which the command refuses bad input."""
    done = run(*arguments, **options)
    assert (done.returncode, done.stdout) == (2, ""), done
    [line] = done.stderr.splitlines()
    return line
