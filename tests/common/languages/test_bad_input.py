"""Input that does not fit is refused in plain words, in the visitor's language."""

import pytest
from django.utils import translation

from games.core import InputError, get_game
from games.core.record import read_record
from playground.common.languages.text import translated
from playground.live.classroom_game import get_classroom_game
from playground.live.commands import Pace, command_value


@pytest.mark.parametrize(
    ("read", "english", "german"),
    [
        (
            lambda: get_classroom_game("2048").read_heat("9x9"),
            "the board must be from 2×2 to 8×8, not 9×9",
            "das Brett muss 2×2 bis 8×8 groß sein, nicht 9×9",
        ),
        (
            lambda: get_game("backgammon").settings({"length": 99}),
            "length must be a whole number from 0 to 25, not 99",
            "length muss eine ganze Zahl von 0 bis 25 sein, nicht 99",
        ),
        (
            lambda: get_game("hex").settings({"size": [4]}),
            ", not a list of length 1",
            " sein, nicht eine Liste der Länge 1",
        ),
        (
            lambda: command_value("pace", "slow", Pace),
            "pace must be a number from 0 to 10, not 'slow'",
            "pace muss eine Zahl von 0 bis 10 sein, nicht 'slow'",
        ),
        (
            lambda: read_record(b'{"format": "playground-game"}'),
            "the field version is missing",
            "das Feld „version“ fehlt",
        ),
    ],
    ids=["heat", "settings", "choices", "command", "record"],
)
def test_the_field_the_range_and_the_value_are_named(read, english, german):
    with pytest.raises(InputError) as raised:
        read()
    for language, sentence in ("en", english), ("de", german):
        with translation.override(language):
            assert translated(raised.value).endswith(sentence)
            assert str(raised.value).endswith(english)


def test_a_socket_names_the_fault_in_its_own_words(visit):
    ada = visit()
    tab = ada.open(ada.new_game(mode="local"))
    tab.send(type="act", seq=-1, action="roll")
    assert tab.receive("error")["message"] == (
        "That message is malformed: seq must be a whole number from 0 to 2,147,483,647, not -1"
    )
