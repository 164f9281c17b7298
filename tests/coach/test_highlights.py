"""The best and worst moment under a result, and the next level. Seed 2 opens 3-1, 3-2, 4-2."""

import re

import pytest

from agents.backgammon.levels import LEVELS
from playground.play.backgammon.descriptor import Backgammon
from playground.play.backgammon.opponents import character_of, suggested_level
from tests.support.classroom import Host, Student
from tests.support.client import any_backgammon_action
from tests.support.coach import give_up_early, path_of, review_of, reviewed
from tests.support.server import ROOT


def highlights(visitor, path, game=""):
    return visitor.get(f"/coach{path}highlights?game={game}").json()


def test_friends_get_their_own_moments_as_they_would_get_hints(visit):
    ada, ben = visit(), visit()
    path = ada.new_game(mode="friend", length=3, seed=2)
    white, red = ada.open(path), ben.open(path)
    red.command("join", "Ben")
    turns = {
        white: iter([["move 8/5 6/5"], ["roll", "move 6/2 6/4"], ["accept"]]),
        red: iter([["roll", "move 6/3 6/4"], ["resign single"]]),
    }
    seq = 1
    for tab in (white, red, white, red, white):
        tab.until(lambda frame, seq=seq: frame["seq"] >= seq)
        for action in next(turns[tab]):
            seq = tab.act(action)["seq"]

    assert highlights(ada, path, 1)["code"] == "forbidden"
    for tab in (white, red):
        tab.command("allow_hints", value=True)
    [own] = highlights(ada, path, 1)["seats"]
    assert (own["seat"], own["best"]["seq"], own["worst"]["seq"]) == (0, 1, 7)
    assert own["best"]["decision"]["action"] == "move 8/5 6/5"
    [other] = highlights(ben, path, 1)["seats"]
    assert (other["seat"], other["best"], other["worst"]["seq"]) == (1, None, 4)
    assert highlights(ada, path, 2)["code"] == "forbidden"
    assert highlights(visit(), path, 1)["seats"] == []

    red.command("leave")
    assert highlights(ada, path) == {"seats": [own], "level": None}


def test_a_ranked_game_has_no_moments(visit):
    host = Host(visit())
    ada, _still_playing = (Student(visit(), host, name) for name in ("Ada", "Bob"))
    host.start("same", "backgammon", level="beginner")
    give_up_early(ada.open_game())
    assert highlights(ada.visitor, ada.game)["code"] == "ranked"
    assert highlights(host.visitor, ada.game)["code"] == "sealed"


def starting_levels(visitor):
    """On the home page, and in the form."""
    home = re.findall(r'type="hidden" name="level" value="(.*?)"', visitor.get("/").text)
    form = re.findall(r'name="level" value="(.*)" checked', visitor.get("/backgammon/new").text)
    return home + form


def test_a_match_agrees_with_its_review_and_suggests_a_level_unless_it_was_practice(server, visit):
    visitor = visit()
    path = visitor.new_game(mode="agent", level="casual", length=1, seed=2)
    tab = visitor.open(path)
    while not tab.until(lambda frame: frame["actor"] == 0 or frame["outcome"])["outcome"]:
        tab.act(any_backgammon_action(tab.frame))
    assert highlights(visitor, path)["level"] is None

    server.run_sql("UPDATE live_game SET practice = ? WHERE id = ?", False, path.split("/")[2])
    answer = highlights(visitor, path)
    level = answer["level"]
    assert level["name"] == suggested_level(level["pr"])
    assert "suggests" not in visitor.get("/backgammon/new").text
    assert starting_levels(visitor) == ["beginner"] * 2

    report = reviewed(visitor, path_of(review_of(visitor, path)))["report"]
    own = [each["loss"] for each in report["moments"] if each["seat"] == 0]
    assert answer["seats"][0]["worst"]["loss"] == max(own)
    assert highlights(visitor, path)["level"] == level
    assert f"suggests {level['title']}" in visitor.get("/backgammon/new").text
    assert starting_levels(visitor) == [level["name"]] * 2


@pytest.mark.parametrize("name", LEVELS)
def test_the_next_level_is_the_weakest_that_plays_better(name):
    names = list(LEVELS)
    assert suggested_level(LEVELS[name].pr + 0.05) == name
    assert suggested_level(LEVELS[name].pr) == names[min(names.index(name) + 1, len(names) - 1)]


def test_every_opponent_has_a_face():
    for agent in Backgammon().agent_titles():
        assert (ROOT / character_of(agent)["face"].lstrip("/")).is_file()
