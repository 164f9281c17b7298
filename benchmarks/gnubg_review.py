"""GNU Backgammon's own reading and rating of a .mat file."""

import re
import subprocess
from pathlib import Path

from tests.support.programs import find_gnubg


def run_gnubg(*commands: str) -> str:
    """Everything that it prints after its greeting, warnings included."""
    if not (program := find_gnubg()):
        raise SystemExit("This needs GNU Backgammon: sudo apt install gnubg gnubg-data")
    script = "\n".join(["set display off", "set confirm new off", "set threads 1", *commands, ""])
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run([program, "-t", "-q", "-r"], input=script, text=True, check=True, **pipes)
    return done.stdout.partition("threads has been set to 1.\n")[2]


def statistics_of(path: Path, plies: int) -> str:
    """Plies are ours."""
    depths = [
        f"set analysis {part} evaluation plies {plies - 1}"
        for part in ("chequerplay", "cubedecision")
    ]
    return run_gnubg(*depths, f'import mat "{path}"', "analyse match", "show statistics match")


def losses_in(statistics: str) -> list[tuple[float, float, int, int]]:
    """For each seat: equity lost in plays and with the cube, and the counts of those decisions."""

    def rows(title: str) -> list[list[str]]:
        found = re.findall(rf"^{title}(.*)", statistics, re.MULTILINE)
        return [re.sub(r"\(.*?\)", "", row).split() for row in found]

    checker, cube = rows("Error total EMG")[:2]
    [plays], [cubes] = rows("Unforced moves"), rows("Close or actual cube decisions")
    return [
        (abs(float(checker[seat])), abs(float(cube[seat])), int(plays[seat]), int(cubes[seat]))
        for seat in (0, 1)
    ]
