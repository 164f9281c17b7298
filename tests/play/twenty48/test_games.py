"""A person's game of 2048 on the server, and advice."""

import urllib.parse

import pytest

from agents.twenty48.network import SHIPPED
from games.core import Seed
from games.core.record import read_record, verify
from games.twenty48 import TWENTY48
from playground.live.state import Player
from playground.live.turns.agents import without_agent_at_limit
from playground.live.turns.state import TurnState, standing_of
from playground.play.twenty48.descriptor import DESCRIPTOR
from tests.support.twenty48 import after_keys


def first_move(tab):
    return tab.frame["legal"]["actions"][0]


def test_size_rule_and_seed_are_the_chosen_ones(visit):
    visitor = visit()
    tab = visitor.open(visitor.new_game("2048", size=5, spawn="8=75%, 16=25%", seed="0xBEEF"))
    expected = after_keys("0xBEEF", "", size=5, spawn=[[8, 75], [16, 25]])
    assert tab.frame["view"]["cells"] == list(expected.cells)
    assert tab.frame["practice"]


def test_play_goes_on_with_the_last_game_until_no_move_is_left(visit):
    visitor = visit()
    first = visitor.post("/2048/play", {}).url
    assert visitor.post("/2048/play", {}).url == first != visit().post("/2048/play", {}).url
    small = visitor.new_game("2048", size=2)
    assert visitor.post("/2048/play", {}).url.endswith(small)
    tab = visitor.open(small)
    while not tab.frame["view"]["stuck"]:
        tab.act(first_move(tab))
    assert visitor.post("/2048/play", {}).url not in (first, visitor.url + small)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"size": 9}, "9 is not one"),
        ({"spawn": "3:1"}, "power of two"),
        ({"seed": "x" * 201}, "200"),
    ],
)
def test_bad_choices_are_explained_and_kept(visit, fields, cause):
    for path in ("/2048/new", "/2048/watch"):
        answer = visit().post(path, {"spawn": "2:7 4:3", **fields})
        assert answer.status == 400
        assert cause in answer.text
        assert f'value="{fields.get("spawn", "2:7 4:3")}"' in answer.text


def test_keys_typed_ahead_are_taken_in_order_and_only_once(visit):
    visitor = visit()
    tab = visitor.open(visitor.new_game("2048", seed="keys"))
    keys = [first_move(tab), *"WWWWSSSSENWSEN"]
    expected = after_keys("keys", keys)
    assert expected.moves < len(keys)
    assert tab.act(" ".join(keys))["view"]["cells"] == list(expected.cells)
    assert tab.refused_action(" ".join(keys), seq=2) == "repeated"
    assert tab.refused_action(f"{first_move(tab)} sideways") == "malformed"
    assert tab.act(f"{first_move(tab)} 2@0 2@1 4@2")["view"]["moves"] == expected.moves + 1


def test_undo_marks_practice_and_rerolls_nothing(visit):
    visitor = visit()
    tab = visitor.open(visitor.new_game("2048"))
    opening, move = tab.frame["view"]["cells"], first_move(tab)
    moved = tab.act(move)
    assert not moved["practice"]
    undone = tab.act("undo")
    assert (undone["view"]["cells"], undone["practice"]) == (opening, True)
    assert tab.act(move)["view"]["cells"] == moved["view"]["cells"]

    strict = visitor.open(visitor.new_game("2048", no_undo="on"))
    strict.act(first_move(strict))
    assert strict.refused_action("undo") == "illegal"


def test_the_best_score_counts_only_real_games_of_the_same_rules(visit):
    visitor = visit()

    def score_of(**fields):
        tab = visitor.open(visitor.new_game("2048", **fields))
        return tab.act(" ".join([first_move(tab), *"WSES" * 10]))["view"]["score"]

    def best_on_page(**fields):
        page = visitor.get(visitor.new_game("2048", **fields)).text
        return int(page.partition('id="best-score" type="application/json">')[2].partition("<")[0])

    assert score_of(seed="practice") > 0
    assert score_of(spawn="64:1") > 0
    assert score_of(size=5) > 0
    assert best_on_page() == 0
    real = score_of()
    assert best_on_page(no_undo="on") == real

    undone = visitor.open(visitor.new_game("2048", size=6))
    earned = undone.act(" ".join([first_move(undone), *"WSES" * 10]))["view"]["score"]
    undone.act(" ".join(["undo", *"WSES" * 10]))
    assert best_on_page(size=6) == earned < undone.frame["view"]["score"]


def test_the_bot_takes_over_gives_back_and_finishes(visit):
    visitor = visit()
    path = visitor.new_game("2048", size=3)
    tab = visitor.open(path)
    tab.command("stand_in", "default")
    assert tab.until(lambda frame: frame["view"]["moves"] >= 2)["practice"]
    assert tab.refused_command("pace", -1) == "malformed"
    moves = tab.command("stand_in", None)["view"]["moves"]
    assert tab.act(first_move(tab))["view"]["moves"] == moves + 1
    tab.command("pace", 0)
    tab.command("stand_in", "greedy")
    ended = tab.until(lambda frame: frame["outcome"])
    assert verify(read_record(visitor.get(path + "export").body)).outcome.scores == (
        ended["view"]["score"],
    )


def test_any_part_of_a_long_game_replays(visit):
    visitor = visit()
    path = visitor.new_game("2048", size=8, seed="long")
    tab = visitor.open(path)
    tab.command("pace", 0)
    tab.command("stand_in", "corner")
    tab.until(lambda frame: frame["seq"] > 5000)
    last = tab.command("stand_in", None)
    log = read_record(visitor.get(path + "export").body).log
    for start in (last["seq"], 4500, 2000, 3998):
        found = visitor.get(f"{path}steps?views=1&count=2&start={start}").json()
        keys = [action for actor, action in log[:start] if actor == 0]
        assert found["view"]["cells"] == list(after_keys("long", keys, size=8).cells)
        assert [step["action"] for step in found["steps"]] == [a for _, a in log[start : start + 2]]


def test_an_agent_hands_an_endless_game_back():
    state, seed = after_keys("1", ""), Seed.from_text("1")
    players = (Player("someone", stand_in="default"),)
    for seq, stand_in in [(399_998, "default"), (400_000, "")]:
        game = TurnState(
            id="id",
            host="someone",
            players=players,
            descriptor=DESCRIPTOR,
            rules=TWENTY48,
            settings={},
            seed=seed,
            state=state,
            standing=standing_of(TWENTY48, state),
            seq=seq,
        )
        assert without_agent_at_limit(game).players[0].stand_in == stand_in


def advice(visitor, board, **query):
    return visitor.get("/2048/advice.json?" + urllib.parse.urlencode({"board": board, **query}))


def test_advice(visit):
    visitor = visit()
    found = advice(visitor, "2 4\n4 .").json()
    assert found["cells"] == ["2", "4", "4", "0"]
    assert {each["action"] for each in found["decision"]["candidates"]} == {"E", "S"}
    huge = advice(visitor, f"{2**70} {2**70} 0/0 0 0/0 0 2", spawn="8:1").json()
    assert (huge["cells"][0], len(huge["decision"]["candidates"])) == (str(2**70), 4)
    for board in ("2 4/4 2", "0 0/0 0"):
        assert advice(visitor, board).json()["decision"] is None


@pytest.mark.parametrize(
    ("board", "cause"), [("2 3/0 0", "Row 1 has 3"), ("2 2 2/2", "row 1"), ("2 " * 3000, "4096")]
)
def test_advice_on_what_is_no_board(visit, board, cause):
    answer = advice(visit(), board)
    assert answer.status == 400
    assert cause in answer.json()["error"]


@pytest.mark.parametrize("board", DESCRIPTOR.sets()["classics"][1])
def test_at_most_two_answers_to_a_shipped_question_are_right_and_never_all(board):
    values = [option["value"] for option in DESCRIPTOR.advise(DESCRIPTOR.read_position(board))]
    right = [value for value in values if value >= values[0] - DESCRIPTOR.tolerance(values[0])]
    assert len(right) <= min(2, len(values) - 1)


def test_a_seasons_ladder_has_the_network_on_the_boards_that_it_learned():
    sizes = [size for size in range(2, 9) if "default" in DESCRIPTOR.ladder({"size": size})]
    assert sizes == sorted(SHIPPED)
