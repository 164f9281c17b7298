import contextlib
import random

import pytest

from games.backgammon import Phase, Rules
from games.backgammon.mat import read_mat, write_mat
from games.backgammon.transcript import Transcript, transcript_of
from games.backgammon.typed_match import TypedMatch
from games.core import InputError
from tests.support.records import random_record

SEVEN = Rules(length=7)


def typed(*texts, seat=0, rules=SEVEN):
    match = TypedMatch(rules)
    for text in texts:
        match.enter(seat, text)
    return match


def saved(match):
    return read_mat(write_mat(Transcript(("A", "B"), match.state.rules, match.games)).encode())


@pytest.mark.parametrize(
    "texts",
    [
        ["31 24/23 13/10"],
        ["1-3: 13/10, 24/23"],
        ["31:24/23 13/10"],
        ["13 24 23 13 10"],
        ["31", "13 10 24 23"],
        ["13", "31 24/23 13 10"],
    ],
)
def test_a_turn_may_be_typed_in_many_ways(texts):
    assert [line.text for line in typed(*texts).lines] == ["31 24/23 13/10"]


@pytest.mark.parametrize(
    "rules", [{"length": 5}, {"length": 0, "games": 4, "beavers": True, "jacoby": True}], ids=str
)
def test_a_typed_match_is_the_match_that_was_played(rules):
    played = transcript_of(random_record(settings=rules))
    match, again = TypedMatch(played.rules), TypedMatch(played.rules)
    for turn in played.turns:
        if turn.state.dice:
            match.enter(turn.seat, "{}{}".format(*turn.state.dice))
            # Whoever types ahead also types the plays that were forced.
            if play := turn.action.removeprefix("move").replace("bar", "b").replace("off", "o"):
                match.enter(turn.seat, play)
        elif turn.action != "roll":
            match.enter(turn.seat, turn.action[0])
    assert match.state.phase is Phase.OVER
    assert (saved(match).fingerprint, match.state.score) == (played.fingerprint, played.final_score)
    for line in match.lines:
        again.enter(line.seat, line.text)
    assert again.lines == match.lines


def test_either_player_opens_and_either_resigns():
    match = typed("31 8/5 6/5", "d", "t", "42", "rg", seat=1)
    assert [line.seat for line in match.lines] == [1, 0, 1, 0, 1]
    assert (match.lines[-1].score, saved(match).final_score) == ((4, 0), (4, 0))
    [offer] = saved(match).games[0].resignations
    assert (offer.seat, offer.size, offer.state.turn, offer.state.dice) == (1, 2, 0, (4, 2))


def test_a_game_in_play_is_saved_as_far_as_it_goes():
    assert [turn.action for turn in saved(typed("31 8/5 6/5", "42")).turns] == [
        "move 8/5 6/5",
        "roll",
        "",
    ]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["33"], "cannot open with a double"),
        (["8/5 6/5"], "the roll comes first"),
        (["71"], "neither a roll"),
        (["31 8/5"], "not a full, legal play"),
        (["31", "42"], "3-1 must be played first"),
        (["31", "d"], "nobody can double"),
        (["31 8/5 6/5", "d", "t", "31 8/5 6/5", "31 8/5 6/5", "d"], "other player owns the cube"),
        (["31 8/5 6/5", "t"], "no double to answer"),
        (["31 8/5 6/5", "d", "42"], "neither taken nor passed"),
        (["31 8/5 6/5", "d", "b"], "beavers are not allowed"),
        (["31 7/5!"], "no checker can move 7/5"),
        (["r"], "nobody can resign"),
        (["31", "rb", "31", "rb", "31 8/5 6/5", "d"], "nobody can double"),
        (["31", "rb", "31", "rb", "31", "r", "31"], "already over"),
    ],
)
def test_a_refused_turn_changes_nothing(texts, message):
    match = typed(*texts[:-1])
    before = match.state, list(match.lines), match.games
    with pytest.raises(InputError, match=message):
        match.enter(0, texts[-1])
    assert (match.state, match.lines, match.games) == before


WORDS = ["31", "65", "22", "d", "t", "p", "b", "r", "rg", "!", "8/5 6/5", "24/13", "13/7!", "o", ""]


def test_whatever_is_accepted_can_be_saved_and_read():
    chance = random.Random(1)
    for _ in range(40):
        match = typed("31 8/5 6/5", rules=Rules(games=100, beavers=True))
        for _ in range(40):
            with contextlib.suppress(InputError):
                match.enter(
                    chance.randrange(2), " ".join(chance.sample(WORDS, chance.randint(1, 2)))
                )
        assert saved(match).final_score == match.state.score
