import shlex
import subprocess
import sys

from tests.support.server import ROOT

STARTERS = ROOT / "playground" / "contest" / "starters"


def command(*words):
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(list(map(str, words)))


def python_bot(source):
    """-E keeps PYTHONUNBUFFERED from flushing for the bot."""
    return command(sys.executable, "-E", "-c", f"import os, subprocess, sys, time\n{source}")


STARTER = command(sys.executable, STARTERS / "bot.py")
