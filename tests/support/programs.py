"""Programs outside Python that some tests need."""

import os
import shutil
from pathlib import Path

# The shell comes first: it draws no toolbars, which cost as much as the pages under test.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
)
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
PYODIDE = Path(__file__).parents[2] / "node_modules" / "pyodide"


def find_chromium():
    candidates = [os.environ.get("PLAYGROUND_CHROMIUM", ""), *CHROMIUM_NAMES, MAC_CHROME]
    return next(filter(None, map(shutil.which, candidates)), None)


def find_gnubg():
    # Debian keeps games outside root's PATH.
    return shutil.which("gnubg") or shutil.which(Path("/usr/games/gnubg"))


def find_npm_tools():
    return PYODIDE.is_dir() and shutil.which("node")
