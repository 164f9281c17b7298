"""The machine that a class shares."""

import json
import random

import pytest

from agents.tabular.matchbox import Machine
from games.core import InputError
from playground.lab import matchbox
from tests.agents.tabular.test_matchbox import ways_to_beat

HEXAPAWN = {"game": "hexapawn"}
LOSS = next(each for each in ways_to_beat(Machine("hexapawn")) if len(each) > 4)


def test_two_students_who_win_the_same_way_take_one_bead_and_only_the_host_starts_again():
    new = matchbox.start(HEXAPAWN)
    state = matchbox.act(matchbox.act(new, HEXAPAWN, LOSS, "Ada"), HEXAPAWN, LOSS, "Ben")
    [beads] = state["boxes"].values()
    assert (state["games"], state["results"], min(beads), beads.count(0)) == (2, "ll", 0, 1)
    with pytest.raises(InputError, match="Only the host"):
        matchbox.act(state, HEXAPAWN, "restart", "Ada")
    assert matchbox.act(state, HEXAPAWN, "restart", None) == new == matchbox.start(HEXAPAWN)


@pytest.mark.parametrize(
    "value",
    [None, "won", [], [0], [0, 10**9], [0, -1], [0] * 11, [0, "1"], LOSS[2:], LOSS[:3], LOSS[:4]],
)
def test_only_a_whole_legal_game_teaches_it(value):
    with pytest.raises(InputError):
        matchbox.act(matchbox.start(HEXAPAWN), HEXAPAWN, value, "Ada")


def test_the_shared_state_stays_small_however_long_the_class_plays():
    options, luck = {"game": "tic-tac-toe"}, random.Random(1)
    state, positions = matchbox.start(options), Machine("tic-tac-toe").positions
    for _ in range(1500):
        game = [0]
        while followers := positions[game[-1]].followers:
            game.append(luck.choice(followers))
        state = matchbox.act(state, options, game, "Ada")
    assert (state["games"], len(state["results"])) == (1500, matchbox.KEPT_RESULTS)
    assert len(json.dumps(state, separators=",:")) < 8000


def test_other_games_have_no_machine(client, db):
    with pytest.raises(InputError, match="game"):
        matchbox.check({"game": "connect-four"})
    for path in ("/lab/matchbox/connect-four/", "/lab/matchbox/connect-four/positions"):
        assert client.get(path).status_code == 404
