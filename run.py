#!/usr/bin/env python3
"""Sets Playground up in .venv on first use, then runs it. Needs only Python, pip and venv.

python3 run.py [ARGUMENTS]        the `playground` command; without arguments, it serves
python3 run.py test [ARGUMENTS]   the tests
python3 run.py install learn      adds JAX and Optax, which training KLENT needs
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run_in_environment(arguments: list[str], extra: str = "") -> NoReturn:
    _install(extra)
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(130)


def _install(extra: str) -> None:
    """Install once for each version of the dependencies and each place of the checkout."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is run before anything checks)
        sys.exit(f"Playground needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extra or 'playground'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing Playground's dependencies into .venv, once…", file=sys.stderr, flush=True)
    if not PYTHON.exists() or _fails([str(PYTHON), "-c", "import pip"]):
        clear = [] if PYTHON.exists() else ["--clear"]
        if _fails([sys.executable, "-m", "venv", *clear, str(ENVIRONMENT)]):
            sys.exit("Could not make .venv. On Debian and Ubuntu: sudo apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if _fails([*pip, "--editable", f".[{extra}]" if extra else "."]):
        sys.exit("The installation failed; pip says why above. The same command tries again.")
    for done in {stamp, ENVIRONMENT / "installed-playground"}:
        done.write_text(wanted)


def _fails(command: list[str]) -> bool:
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) != 0


if __name__ == "__main__":
    if sys.argv[1:2] == ["install"]:
        if sys.argv[2:] != ["learn"]:
            sys.exit("The one extra to install is: python3 run.py install learn")
        _install("learn")
        sys.exit()
    if sys.argv[1:2] == ["test"]:
        os.chdir(ROOT)
        run_in_environment(["-m", "pytest", *sys.argv[2:]], extra="test")
    run_in_environment(["-P", "-m", "playground", *sys.argv[1:]])
