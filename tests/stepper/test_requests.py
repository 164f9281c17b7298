"""The stepper's addresses: refusals, links from stored games, and ranked activities."""

from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.classroom import Host, Student
from tests.support.roles import id_in


def followed(visitor, path, query=""):
    """The trace to which a game's link leads."""
    answer = visitor.get(f"/stepper/from/{id_in(path)}{query}")
    address = urlsplit(answer.url)
    (game,) = parse_qs(address.query)["game"]
    return visitor.get(f"/stepper/trace/{game}?{address.query}").json()


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("?leaves=1,2,3,4,5,nan", "must be a number from"),
        ("?leaves=1,,3", "must be a number from"),
        ("/connect-four?depth=10", "from 1 to 9"),
        ("/connect-four?move=9", "Move 1 is not legal"),
        ("/connect-four?" + "&move=1" * 401, "0 to 400 items"),
        ("/2048?algorithm=minimax", "needs expectimax or UCT"),
        ("/2048?algorithm=uct&position=nonsense", "is not a tile"),
        ("/pacman", "no such game"),
    ],
    ids=lambda each: each[:30],
)
def test_a_refusal_names_its_cause(visit, address, cause):
    answer = visit().get(f"/stepper/trace{address}")
    assert answer.status in (400, 403)
    assert cause in answer.json()["error"]


def test_a_board_games_link_leads_to_the_step_or_the_last_choice(visit):
    player, moves = visit(), ["a1", "b1", "a2", "b2", "a3"]
    path = player.new_game("boards/tic-tac-toe", mode="local")
    tab = player.open(path)
    for move in moves:
        tab.act(move)
    assert followed(player, path, "?step=2")["setup"]["moves"] == moves[:2]
    trace = followed(player, path)
    assert trace["setup"]["moves"] == moves[:4]
    assert trace["nodes"][trace["steps"][-1]["best"]]["move"] == "a3"


def test_a_link_from_2048_or_backgammon_brings_its_board(visit):
    player = visit()
    path = player.new_game("2048", seed="one")
    tab = player.open(path)
    tab.act(tab.frame["legal"]["actions"][0])
    assert followed(player, path)["nodes"][0]["view"]["cells"] == tab.frame["view"]["cells"]

    path = player.new_game(mode="local", length=3, seed=2)
    tab = player.open(path)
    view = tab.until(lambda frame: frame["view"]["phase"] == "move") and tab.frame["view"]
    root = followed(player, path)["nodes"][0]["view"]
    assert (root["sides"], root["turn"]) == (view["sides"], view["turn"])
    assert sorted(root["dice"]) == sorted(view["dice"])


def test_a_ranked_activity_closes_games_and_leaves_the_examples_open(visit):
    host = Host(visit())
    ada = Student(visit(), host, "Ada")
    host.start("same", "2048")
    sealed = f"/stepper/from/{id_in(ada.game_path())}"
    assert ada.visitor.get("/stepper/trace/2048?algorithm=uct").json()["code"] == "ranked"
    assert ada.visitor.get(sealed).json()["code"] == "sealed"
    assert ada.visitor.get("/stepper/trace?algorithm=uct").status == 200
    assert ada.visitor.get("/stepper/trace?game=2048").json()["scale"] == "number"
    host.end()
    assert ada.visitor.get("/stepper/trace/2048?algorithm=uct").json()["scale"] == "score"
