"""No command ends in a traceback because of its streams, Ctrl+C, or a file it cannot write."""

import os
import signal
import subprocess
import sys

import pytest

from tests.support.command import playground as in_new_process
from tests.support.in_process import playground, refusal
from tests.support.server import PLAYGROUND, ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and /proc")

# One that typer prints, one that stays in the buffer until the end, and one that is flushed.
PRINTING = ["--help", "2048 starter python", "2048 hint --agent random --batch -"]


def in_shell(arguments, **options):
    options = {"input": b"{}\n", "stdout": subprocess.PIPE, "cwd": ROOT, "timeout": 300} | options
    command = ["sh", "-c", f'exec "$@" {arguments}', "sh", *PLAYGROUND]
    done = subprocess.run(command, stderr=subprocess.PIPE, **options)
    return done.returncode, done.stderr.decode()


@pytest.mark.parametrize("arguments", PRINTING)
def test_output_to_a_full_disk(arguments):
    line = "playground: cannot write the output: No space left on device\n"
    assert in_shell(f"{arguments} > /dev/full") == (2, line)


@pytest.mark.parametrize("arguments", PRINTING)
def test_output_to_a_pipe_that_was_closed(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        assert in_shell(arguments, stdout=pipe) == (1, "")


@pytest.mark.parametrize("redirection", ["2> /dev/full", "2>&-", ">&- 2>&-"])
def test_a_refusal_that_cannot_be_shown_keeps_its_status(redirection):
    assert in_shell(f"dance {redirection}") == (2, "")


@pytest.mark.parametrize(
    "arguments", ["2048 hint -", "2048 contest", "verify -", "backgammon convert --batch -"]
)
def test_closed_standard_input(arguments):
    status, printed = in_shell(f"{arguments} <&-")
    assert (status, printed.splitlines()[-1]) == (2, "playground: standard input is closed")


def test_a_host_key_that_cannot_be_shown_is_not_made(tmp_path):
    env = os.environ | {"PLAYGROUND_DATA_DIR": str(tmp_path), "DATABASE_URL": "", "REDIS_URL": ""}
    assert in_shell("host-keys add Ada > /dev/full", env=env)[0] == 2
    assert in_new_process("host-keys", "list", env=env).stdout == "No teacher has a key yet.\n"


INTERRUPTING = """
import os, runpy, signal, sys, time

def interrupt():
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(60)

def in_another_error():
    try:
        interrupt()
    except KeyboardInterrupt as error:
        raise ImportError("as an extension module does") from error

def swallowed():
    type("Doomed", (), {"__del__": lambda self: interrupt()})()
    for _ in range(6000):
        time.sleep(0.01)

class Finder:
    def find_spec(self, name, *_):
        if name == module:
            globals()[manner]()

module, manner, sys.argv[1:] = *sys.argv[1:3], sys.argv[3:]
sys.meta_path.insert(0, Finder())
runpy.run_module("playground", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("module", "manner"),
    [
        ("typer", "interrupt"),
        ("numba", "interrupt"),
        ("numba", "in_another_error"),
        ("numba", "swallowed"),
    ],
)
def test_ctrl_c_during_imports(module, manner):
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTING, module, manner, "arena", "hex", "random", "random"],
        capture_output=True,
        cwd=ROOT,
        timeout=300,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert done.returncode in (130, -signal.SIGINT)
    assert (done.stdout, done.stderr) == (b"", b"")


@pytest.mark.parametrize(
    ("out", "cause"),
    [
        ("/proc/weights.npz", "cannot write /proc/weights.npz"),
        ("x" * 250, "File name too long"),
        ("/dev/null", "--out must name a file"),
    ],
    ids=["read-only", "long", "device"],
)
def test_training_checks_its_output_first(out, cause):
    # This would train for an hour.
    assert cause in refusal("train", "backgammon", "--minutes", 60, "--out", out)


def test_a_contest_bot_answers_a_finished_board():
    done = playground("2048", "bot", "--agent", "random", stdin=b"2 4 / 4 2\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, "N\n", "")
