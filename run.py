#!/usr/bin/env python3
"""Sets Playground up in .venv on first use, then runs it. Needs only Python, pip and venv.

python3 run.py [ARGUMENTS]        the `playground` command; without arguments, it serves
python3 run.py test [ARGUMENTS]   the tests
python3 run.py install learn      adds JAX and Optax, which training KLENT needs
python3 run.py install gym        adds Gymnasium and PettingZoo, for the environments

This file runs on Python 3.8 too, to find a Python that fits or to say how to get one.
"""

from __future__ import annotations

import hashlib
import json
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

OLDEST, NEWEST, NEWEST_ON_INTEL_MACS = 11, 15, 13
"""The minor versions of Python 3 for which all dependencies are known to have wheels."""
GET_PYTHON = "Install Python 3.13 (64-bit) from https://www.python.org/downloads/ and start again."
SIDE_BY_SIDE = ["--numprocesses=auto", "--dist=loadfile", "--no-loadscope-reorder"]
"""For pytest. tests/conftest.py chooses the number of processes and the order of the files."""

_DESCRIBE = (
    "import json, platform, sys, sysconfig; print(json.dumps([sys.executable, sys.version_info[1],"
    " sysconfig.get_platform(), platform.machine(), sys.maxsize > 2**32]))"
)


class Python(NamedTuple):
    """An installed Python 3."""

    path: str
    minor: int
    build: str  # such as win-amd64 or macosx-10.13-universal2
    machine: str
    is_64_bit: bool

    @classmethod
    def running(cls) -> Python:
        minor, is_64_bit = sys.version_info[1], sys.maxsize > 2**32
        return cls(sys.executable, minor, sysconfig.get_platform(), platform.machine(), is_64_bit)

    @classmethod
    def started_by(cls, *command: str) -> Python | None:
        """None if the command is missing or broken, or is the Microsoft Store's stand-in."""
        try:
            answer = subprocess.check_output(
                [*command, "-I", "-c", _DESCRIBE],
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            return cls(*json.loads(answer))
        except (OSError, subprocess.CalledProcessError, ValueError):
            return None

    @property
    def is_on_intel_mac(self) -> bool:
        return self.build.startswith("macosx") and self.machine == "x86_64"

    @property
    def fits(self) -> bool:
        """Whether all dependencies are known to have wheels for it."""
        return self.minor <= NEWEST and not self.objection()

    def objection(self) -> str | None:
        """Why installing cannot work. A Python newer than NEWEST works once its wheels appear."""
        if self.minor < OLDEST:
            need = f"Playground needs Python 3.{OLDEST} or later"
        elif self.is_on_intel_mac and self.minor > NEWEST_ON_INTEL_MACS:
            need = f"On Intel Macs, Playground needs Python 3.{OLDEST} to 3.{NEWEST_ON_INTEL_MACS}"
        elif not self.is_64_bit:
            return f"Playground needs a 64-bit Python; this one is 32-bit. {GET_PYTHON}"
        elif self.build == "win-arm64":
            return f'Playground needs the Python called "64-bit", not "ARM64". {GET_PYTHON}'
        else:
            return None
        return f"{need}; this is 3.{self.minor}. {GET_PYTHON}"


def choose_python() -> Python:
    """The running one, unless another fits better. Exits with advice if none can work."""
    running = Python.running()
    if running.fits:
        return running
    for command in _other_pythons():
        other = Python.started_by(*command)
        if other and other.fits:
            return other
    if objection := running.objection():
        sys.exit(objection)
    return running


def _other_pythons() -> Iterator[list[str]]:
    for version in (f"3.{minor}" for minor in range(NEWEST, OLDEST - 1, -1)):
        if os.name == "nt":
            yield ["py", f"-{version}"]
        # A program that is started by a double click may have none of these on its PATH.
        framework = f"/Library/Frameworks/Python.framework/Versions/{version}/bin"
        for folder in (None, framework, "/opt/homebrew/bin", "/usr/local/bin"):
            if found := shutil.which(f"python{version}", path=folder):
                yield [found]


def run_in_environment(arguments: list[str], extra: str = "") -> NoReturn:
    install(extra)
    command = [str(PYTHON), *arguments]
    # Python skips the .pth file that leads here once iCloud Drive has marked it as hidden.
    paths = [str(ROOT), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl+C reaches the program too. An exception here would kill it before it has saved.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def install(extra: str) -> None:
    """Install once for each version of the dependencies and each place of the checkout."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'playground'}"
    python = Python.started_by(str(PYTHON))
    if python and stamp.exists() and stamp.read_text("ascii") == wanted:
        return
    python = _prepare_environment(python)
    if extra == "learn" and python.is_on_intel_mac:
        sys.exit("JAX is not made for Intel Macs, so this one cannot train KLENT. All else works.")
    _say("Installing what Playground needs, once. This takes the internet and a few minutes.")
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    # Without this, pip takes a newer release that has only its source, and fails to compile it.
    pip += ["--only-binary", ":all:"]
    pip += [] if sys.stderr.isatty() else ["--quiet"]
    if _fails([*pip, "--editable", f".[{extra}]" if extra else "."]):
        unfit = f"Some packages may not exist for this Python 3.{python.minor}. {GET_PYTHON}"
        advice = "Check the internet connection and start again." if python.fits else unfit
        sys.exit(f"The installation failed; pip says why above. {advice}")
    _make_path_file_relative()
    for done in {stamp, ENVIRONMENT / "installed-playground"}:
        done.write_text(wanted, "ascii")
    _say("Installed.")


def _prepare_environment(present: Python | None) -> Python:
    """Makes .venv anew unless its Python fits, and adds pip, which uv leaves out."""
    if present and present.fits:
        python = present
        has_pip = subprocess.call([str(PYTHON), "-c", "import pip"], stderr=subprocess.DEVNULL) == 0
        failed = not has_pip and _fails([str(PYTHON), "-m", "ensurepip"])
    else:
        python = choose_python()
        _say(f"Preparing {ENVIRONMENT} with Python 3.{python.minor}.")
        failed = _fails([python.path, "-m", "venv", "--clear", str(ENVIRONMENT)])
    if failed:
        sys.exit(
            "Could not make .venv. Move Playground to a folder in which you may write.\n"
            "On Debian and Ubuntu: sudo apt install python3-venv"
        )
    return python


def _make_path_file_relative() -> None:
    """It is written as UTF-8, but Python 3.11 on Windows reads it in the local code page."""
    for file in ENVIRONMENT.glob("Lib/site-packages/*playground.pth"):
        file.write_text(os.path.relpath(ROOT, file.parent), "ascii")


def _fails(command: list[str]) -> bool:
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) != 0


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def main(arguments: list[str]) -> None:
    if arguments[:1] == ["install"]:
        if arguments[1:] not in (["learn"], ["gym"]):
            sys.exit("Name one extra: python3 run.py install learn, or python3 run.py install gym")
        install(arguments[1])
    elif arguments[:1] == ["test"]:
        os.chdir(ROOT)
        run_in_environment(["-m", "pytest", *SIDE_BY_SIDE, *arguments[1:]], extra="test")
    else:
        run_in_environment(["-P", "-m", "playground", *arguments])


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
