import pytest

from games.backgammon import BACKGAMMON
from games.backgammon.ids import xgid
from games.backgammon.mat import write_mat
from games.backgammon.transcript import transcript_of
from games.core import InputError, InvalidSettings
from tests.support.records import random_record

RACE = "XGID=-AB--A-------------b--a-a-:1:1:-1:52:2:1:0:5:10"


def test_a_match_goes_on_from_a_position():
    settings = BACKGAMMON.settings({"length": 5, "position": RACE})
    assert xgid(BACKGAMMON.start(settings)) == RACE
    match = transcript_of(random_record(settings=settings))
    assert match.games[0].score_before == (1, 2)
    assert max(match.final_score) >= 5
    with pytest.raises(InputError, match="set-up position"):
        write_mat(match)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"length": 7, "position": RACE}, "match length"),
        ({"length": 5, "position": RACE, "cube": False}, "uses the cube"),
        ({"length": 5, "position": RACE.replace("AB--A", "-----")}, "game is over"),
        ({"length": 5, "position": 3}, "must be an XGID"),
    ],
)
def test_a_position_must_fit_the_rules(settings, message):
    with pytest.raises(InvalidSettings, match=message):
        BACKGAMMON.start(settings)
