"""A link to a class's game tells a stranger no student's name."""

import json

import pytest

from games.core.record import read_record, verify
from tests.support import coach
from tests.support.classroom import Student
from tests.support.roles import id_in, read, request
from tests.support.routes import every_path, every_socket

NAMES = ("Adalinda", "Bobrowski")


def knows_a_name(answer):
    return any(name in f"{answer.url}{answer.headers}{answer.body}" for name in NAMES)


def leaks(stranger, **values):
    """The routes and sockets that tell the stranger a name."""
    found = []
    for method in ("POST", "GET"):  # The posts may have made something to look at.
        for _name, path in every_path(**values):
            answer = request(stranger, method, path, {"views": "1"})
            if answer.status == 302:
                answer = stranger.get(answer.headers["Location"])
            if knows_a_name(answer):
                found.append(f"{method} {path}")
    for _name, path in every_socket(**values):
        tab = stranger.connect(path)
        while (message := read(tab))["type"] not in ("frame", "error"):
            pass
        if any(name in json.dumps(message) for name in NAMES):
            found.append(path)
    return found


@pytest.fixture
def stranger(visit):
    visitor = visit()
    visitor.headers["Via"] = "a proxy"  # So that it has no host's rights.
    visitor.get("/2048/new")
    return visitor


@pytest.mark.parametrize(
    ("activity", "game"), [("same", "2048"), ("same", "pacman"), ("tournament", "othello")]
)
def test_only_the_class_learns_who_played(host, join, stranger, activity, game):
    ada, bob = map(join, NAMES)
    host.start(activity, game)
    ada.open_game().command("leave")
    host.end()
    classmate = join("Cy")
    assert leaks(stranger, game_id=id_in(ada.game)) == []

    export = stranger.get(ada.game + "export")
    assert export.json()["players"][0] == "Player 1"
    verify(read_record(export.body))
    for insider in (host.visitor, ada.visitor, bob.visitor, classmate.visitor):
        assert NAMES[0] in insider.get(ada.game + "export").json()["players"]
        assert NAMES[0] in [each["name"] for each in insider.open(ada.game).frame["players"]]


def test_a_match_file_and_a_review_name_no_student(visit, host, join, stranger):
    ada = join(NAMES[0])
    host.start("same", "backgammon", level="beginner")
    coach.give_up_early(ada.open_game())
    host.end()
    reviews = [coach.path_of(coach.review_of(each, ada.game)) for each in (stranger, ada.visitor)]
    for review in reviews:
        assert coach.reviewed(stranger, review)["report"]["players"][0] == "Player 1"
        assert leaks(stranger, game_id=id_in(ada.game), review_id=id_in(review)) == []
    assert coach.reviewed(ada.visitor, reviews[1])["report"]["players"][0] == NAMES[0]
    assert NAMES[0] in host.visitor.get(f"/coach{ada.game}mat").text

    host.command("lock", True)
    at_the_door = Student(visit(), host, "Eve").visitor
    assert not knows_a_name(at_the_door.get(ada.game + "export"))


def test_a_game_outside_a_class_keeps_its_names(visit, stranger):
    game = visit().new_game(mode="friend", name=NAMES[0])
    assert f"GET {game}export" in leaks(stranger, game_id=id_in(game))
