"""Text that was made elsewhere, or stored, is shown in the reader's language."""

import asyncio
import json
import pickle

import numpy as np
import pytest
from django.utils import translation
from django.utils.functional import lazy

from games.backgammon.mat import read_mat
from games.backgammon.mat._sheets import MatError, Place
from games.core import IllegalAction, InputError, InvalidSettings
from games.core.phrases import Numeral, Phrase, plural_phrase
from games.pacman.layout import MazeError
from games.twenty48.notation import parse_board
from playground.classroom.formats import shown_title
from playground.classroom.models import Activity
from playground.coach.wording import cube_sentences
from playground.common.errors import Refusal
from playground.common.languages.text import from_stored, stored, translated
from playground.realtime.hub import Hub, Viewer


@pytest.fixture
def german():
    with translation.override("de"):
        yield


def raised_by(work, *arguments):
    with pytest.raises(InputError) as raised:
        work(*arguments)
    return raised.value


class OwnError(InputError):
    """As an extension may write one: it gives InputError no message."""

    def __init__(self, row):
        self.row = row

    def __str__(self):
        return f"row {self.row} is 100% wrong"


ILLEGAL_PLAY = Phrase(
    "%(name)s's play is not legal: %(error)s",
    name="Random",
    error=IllegalAction("point %(target)s is blocked", target=6),
)
TEXTS = [
    (Refusal("out_of_turn"), "It is not your turn.", "Du bist nicht am Zug."),
    (
        Refusal("invalid", "A room has at most %d seats.", np.int64(150)),
        "A room has at most 150 seats.",
        "Ein Raum hat höchstens 150 Plätze.",
    ),
    (InputError(plural_phrase("%d move", "%d moves", 1, 1)), "1 move", "1 Zug"),
    (InputError(plural_phrase("%d move", "%d moves", 12, 12)), "12 moves", "12 Züge"),
    (
        InputError("a rollout takes from 2 to %s trials", Numeral(46_656)),
        "a rollout takes from 2 to 46,656 trials",
        "ein Rollout umfasst 2 bis 46.656 Partien",
    ),
    (
        InputError("a number up to %(most)s", most=Numeral(1234.5, ",.10g")),
        "a number up to 1,234.5",
        "eine Zahl bis 1.234,5",
    ),
    (
        InvalidSettings(
            "maze %(number)s, %(error)s",
            number=2,
            error=MazeError(Phrase("the maze has no pills"), 3, 4),
        ),
        "maze 2, line 3, column 4: the maze has no pills",
        "Labyrinth 2, Zeile 3, Spalte 4: das Labyrinth hat keine Pillen",
    ),
    (
        MatError(Place(game=1, move=2, line=5), ILLEGAL_PLAY),
        "game 1, move 2, line 5: Random's play is not legal: point 6 is blocked",
        "Partie 1, Zug 2, Zeile 5: der Zug von Random ist nicht erlaubt: Punkt 6 ist blockiert",
    ),
    (
        Refusal("malformed", "There is no command %s.", "'Free play'"),
        "There is no command 'Free play'.",
        "Den Befehl 'Free play' gibt es nicht.",
    ),
    (
        Refusal("malformed", "There is no agent %s.", "'%s %(x)s'"),
        "There is no agent '%s %(x)s'.",
        "Den Agenten '%s %(x)s' gibt es nicht.",
    ),
    *(
        (
            Refusal("invalid", "%s already has a seat in this room.", typed),
            f"{typed} already has a seat in this room.",
            f"{typed} hat in diesem Raum schon einen Platz.",
        )
        for typed in ("Tom and Jerry", "It is not your turn.", "Beginner", "1,000")
    ),
    (OwnError(3), "row 3 is 100% wrong", "row 3 is 100% wrong"),
    *((InputError(own), own, own) for own in ("No message says this.", "100% of %s %(x)d", "")),
]


@pytest.mark.parametrize(("error", "english", "expected"), TEXTS)
def test_an_error_is_translated_with_its_parameters(error, english, expected):
    assert translated(error) == english
    with translation.override("de"):
        assert translated(error) == expected
        assert str(error) == english
        assert type(str(error)) is str


@pytest.mark.parametrize(("error", "english", "expected"), TEXTS)
def test_an_error_survives_pickling_and_storing(german, error, english, expected):
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), vars(copy), str(copy)) == (type(error), vars(error), english)
    assert translated(copy) == expected
    phrase = from_stored(stored(error.phrase))
    assert (phrase, translated(phrase)) == (english, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The time bank ran out.", "Die Bedenkzeit ist abgelaufen."),
        ("A room has at most 150 seats.", "A room has at most 150 seats."),
        ("Tom and Jerry", "Tom and Jerry"),
        ("50% of them", "50% of them"),
        ('{"template": no JSON', '{"template": no JSON'),
        ('{"template": "no parameters"}', '{"template": "no parameters"}'),
    ],
)
def test_a_sentence_that_is_stored_in_english_is_translated_only_whole(german, text, expected):
    assert translated(from_stored(text)) == expected


def test_a_plain_string_is_never_translated(german):
    assert translated("Beginner") == "Beginner"
    assert translated(Phrase("Beginner")) == "Anfänger"


def test_a_lazy_parameter_waits_for_the_reader():
    error = Refusal("malformed", "There is no agent %s.", translation.gettext_lazy("Beginner"))
    with translation.override("de"):
        assert translated(error) == "Den Agenten Anfänger gibt es nicht."


@pytest.mark.parametrize(
    ("read", "given", "expected"),
    [
        (parse_board, "[2,0],[3,0]", "Zeile 2 hat 3 in Spalte 1, aber Kacheln sind 2, 4"),
        (read_mat, b"3 point match\nGame 7\n", "Partie 1, Zeile 2: "),
    ],
)
def test_the_errors_of_the_rules_are_translated(german, read, given, expected):
    assert translated(raised_by(read, given)).startswith(expected)


def test_only_a_title_that_nobody_typed_follows_the_reader():
    def free_play(title):
        return Activity(title=title, format="free", game="checkers")

    assert shown_title(free_play("Freies Spiel: Dame")) == "Free play: Checkers"
    with translation.override("de"):
        assert shown_title(free_play("Free play: Checkers")) == "Freies Spiel: Dame"
        assert shown_title(free_play("Free play")) == "Free play"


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
