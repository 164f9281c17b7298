"""Compiles every game's kernels and plays with them. `.ci/platforms intel-mac` runs it."""

import json
import subprocess
import sys

import numba
import pytest

from tests.support.server import PLAYGROUND, ROOT

GRID_GAMES = ("othello", "hex", "go", "animal-shogi", "gardner-chess")


def test_this_is_the_numba_of_an_intel_mac():
    assert numba.__version__.startswith("0.62.")


@pytest.mark.parametrize(
    "game", ["backgammon", "backgammon-history", "2048", "pacman", "checkers", *GRID_GAMES]
)
def test_kernels_compile(game):
    subprocess.check_output([sys.executable, "-m", "playground.realtime.warmup", game], cwd=ROOT)


@pytest.mark.parametrize(
    ("game", "agent"),
    [("backgammon", "expert"), ("checkers", "samuel"), *((game, "klent") for game in GRID_GAMES)],
)
def test_an_agent_beats_random_play(game, agent):
    command = [*PLAYGROUND, "arena", game, agent, "random", "--games", "10", "--json"]
    assert json.loads(subprocess.check_output(command, cwd=ROOT))["wins"] >= 8
