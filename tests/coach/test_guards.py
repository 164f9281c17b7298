"""Who gets advice, who may start long jobs, and what bad questions are told."""

import re

import pytest
from django.urls import reverse

from playground.coach.urls import urlpatterns
from tests.support.classroom import Host, Student
from tests.support.coach import (
    LAST_ROLL,
    OPENING,
    ask,
    give_up_early,
    path_of,
    review_of,
    upload,
)
from tests.support.matches import BLUNDERS

WITHOUT_ADVICE = ("mat", "claim", "delete")


def test_an_entrant_is_refused_on_every_route_and_a_ranked_game_stays_sealed(visit):
    host = Host(visit())
    ada, _still_playing = (Student(visit(), host, name) for name in ("Ada", "Bob"))
    host.start("same", "backgammon", level="beginner")
    give_up_early(ada.open_game())

    for route in urlpatterns:
        path = reverse("coach:overview") + re.sub("<.*?>", "1", str(route.pattern))
        if not path.endswith(WITHOUT_ADVICE):
            answer = ada.visitor.get(path)
            answer = ada.visitor.post(path, {}) if answer.status == 405 else answer
            assert (path, answer.json()["code"]) == (path, "ranked")
    assert review_of(host.visitor, ada.game).json()["code"] == "sealed"
    for visitor in (ada.visitor, host.visitor):
        assert visitor.get(f"/coach{ada.game}mat").json()["code"] == "sealed"

    host.end()
    assert ask(ada.visitor, "evaluation", id=OPENING, plies=1).status == 200
    assert path_of(review_of(ada.visitor, ada.game)).startswith("/coach/reviews/")
    assert "CubeLimit" in ada.visitor.get(f"/coach{ada.game}mat").text


@pytest.mark.one_process
def test_behind_a_proxy_long_jobs_need_the_host_key(visit, server):
    guest = visit()
    guest.headers["X-Forwarded-For"] = "127.0.0.1"

    def roll_out(trials, depth=1):
        return guest.post("/coach/rollouts", {"id": LAST_ROLL, "trials": trials, "depth": depth})

    assert "Enter the host key" in guest.get("/coach/").text
    assert path_of(upload(guest, BLUNDERS)) == "/host-key/"
    for trials, depth in (1296, 1), (324, 2), (144, 3):
        assert "needs the host key" in roll_out(trials, depth).json()["error"]
    assert roll_out(144, 2).status == 200

    guest.post("/host-key/", {"key": re.search(r"Host key: (.*)", server.log.read_text())[1]})
    assert upload(guest, BLUNDERS).json()["new"]
    assert roll_out(1296).status == 200


@pytest.mark.parametrize(
    ("route", "fields", "cause"),
    [
        ("position", {"id": "XGID=nonsense"}, "XGID"),
        ("position", {"id": LAST_ROLL.replace("a", "-")}, "no checkers left"),
        ("position", {"id": LAST_ROLL.replace(":00:", ":65:"), "action": "move 5/0 2/0"}, "ends"),
        ("evaluation", {"id": OPENING, "plies": 4}, "plies"),
        ("evaluation", {"id": OPENING, "action": "move 24/20 13/9"}, "3-1"),
        ("evaluation", {"id": OPENING.replace(":0:10", ":65:10")}, "64"),
        ("window", {"id": LAST_ROLL, "win": "nan"}, "win"),
        ("scores", {"id": LAST_ROLL, "plies": 4}, "plies"),
        ("explanation", {"id": OPENING}, "not allowed"),
        ("replies", {"id": LAST_ROLL, "action": "double"}, "not allowed"),
    ],
)
def test_a_bad_question_is_told_its_fault(visit, route, fields, cause):
    answer = ask(visit(), route, **fields)
    assert answer.status == 400
    assert cause in answer.json()["error"]
