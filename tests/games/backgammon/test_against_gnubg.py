import itertools

import pytest

from agents.core import make_agent
from benchmarks.backgammon_common import self_play
from benchmarks.gnubg_driver import running_gnubg
from games.backgammon import BACKGAMMON, Phase, ids

pytestmark = pytest.mark.gnubg


@pytest.fixture(scope="module")
def gnubg():
    with running_gnubg() as running:
        yield running


@pytest.fixture(scope="module")
def turns():
    played = self_play({"length": 5}, make_agent("backgammon", "beginner"), "peer")
    return list(itertools.islice((state for state in played if state.phase is Phase.MOVE), 300))


def test_gnubg_lists_the_same_plays(gnubg, turns):
    for state in turns:
        if (ours := BACKGAMMON.legal_actions(state)) != ["move"]:
            assert sorted(action for action, _, _ in gnubg.plays(state, 1)) == sorted(ours)


def test_gnubg_reads_our_xgid_as_our_gnubg_id(gnubg, turns):
    # For the top player's turn it would ask whether to swap the players.
    for state in [state for state in turns if state.turn == 1][::5]:
        theirs = ids.read_id(gnubg.id_after(f"set xgid {ids.xgid(state)}"))
        assert ids.gnubg_id(theirs) == ids.gnubg_id(state)
