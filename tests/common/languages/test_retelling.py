"""English that was made elsewhere, or stored, is shown in the reader's language."""

import asyncio
import json

import pytest
from django.utils import translation
from django.utils.functional import lazy

from games.backgammon.mat import read_mat
from games.core import InputError
from games.twenty48.notation import parse_board
from playground.classroom.wording import shown_title
from playground.coach.wording import cube_sentences
from playground.common.errors import Refusal
from playground.common.languages.retelling import retold
from playground.realtime.hub import Hub, Viewer


@pytest.fixture
def german():
    with translation.override("de"):
        yield


@pytest.mark.parametrize(
    ("english", "expected"),
    [
        ("It is not your turn.", "Du bist nicht am Zug."),
        ("A room has at most 150 seats.", "Ein Raum hat höchstens 150 Plätze."),
        ("1 move", "1 Zug"),
        ("12 moves", "12 Züge"),
        ("a rollout takes from 2 to 46,656 trials", "ein Rollout umfasst 2 bis 46.656 Partien"),
        (
            "maze 2, line 3, column 4: the maze has no pills",
            "Labyrinth 2, Zeile 3, Spalte 4: das Labyrinth hat keine Pillen",
        ),
        (
            "game 1, move 2, line 5: Random's play is not legal: point 6 is blocked",
            "Partie 1, Zug 2, Zeile 5: der Zug von Random ist nicht erlaubt: Punkt 6 ist blockiert",
        ),
        ("There is no command 'Free play'.", "Den Befehl 'Free play' gibt es nicht."),
        ("There is no agent '%s %(x)s'.", "Den Agenten '%s %(x)s' gibt es nicht."),
        ("No message says this.", "No message says this."),
        ("", ""),
    ],
)
def test_a_finished_sentence_is_translated_with_its_values(english, expected):
    assert retold(english) == english
    with translation.override("de"):
        assert retold(english) == expected


@pytest.mark.parametrize(
    ("refused", "expected"),
    [
        (lambda: parse_board("[2,0],[3,0]"), "Zeile 2 hat 3 in Spalte 1, aber Kacheln sind 2, 4"),
        (lambda: read_mat(b"3 point match\nGame 7\n"), "Zeile 2: "),
    ],
)
def test_the_rules_refuse_in_the_active_language(german, refused, expected):
    with pytest.raises(InputError, match=expected):
        refused()


def test_a_refusal_speaks_the_language_of_whoever_reads_it():
    with translation.override("de"):
        refusal = Refusal("finished")
        assert str(refusal) == "Diese Partie ist zu Ende."
    assert str(refusal) == "This game is over."


def test_only_a_title_that_nobody_typed_follows_the_reader():
    assert shown_title("Freies Spiel: Dame", "free", "checkers") == "Free play: Checkers"
    with translation.override("de"):
        assert shown_title("Free play: Checkers", "free", "checkers") == "Freies Spiel: Dame"
        assert shown_title("Free play", "free", "checkers") == "Free play"


def test_the_coach_writes_numbers_as_the_language_does(german):
    facts = {
        "chances": {"win": 0.7, "win_gammon": 0.2},
        "pips": 100, "their_pips": 120, "market_losers": 0.25, "match_chances": None,
        "no_double": 0.6, "double_take": 0.75, "double_pass": 1, "verdict": "double_take",
    }  # fmt: skip
    text = cube_sentences(facts, answering=True, _=translation.gettext)
    assert "30,0\N{NO-BREAK SPACE}% der Partien" in text
    assert "im Schnitt 0,750," in text


def published(frame, languages):
    hub, sent = Hub(), []

    async def send(text):
        sent.append(text)

    for language in languages:
        hub.admit(Viewer(None, send, language))
    asyncio.run(hub.publish(frame))
    return sent


def test_a_frame_is_encoded_once_for_each_language():
    asked = []

    def name():
        asked.append(translation.get_language())
        return translation.gettext("Beginner")

    sent = published({"name": lazy(name, str)()}, ["de", "en"] * 200)
    assert asked == ["de", "en"]
    assert [json.loads(each)["name"] for each in sent] == ["Anfänger", "Beginner"] * 200


def test_a_frame_without_texts_is_encoded_once_and_a_name_stays_as_typed():
    first, second = published({"name": "Beginner"}, ["de", "en"])
    assert first is second
    assert json.loads(first)["name"] == "Beginner"
