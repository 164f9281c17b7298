"""The five games on a grid, through the server."""

import json
from types import SimpleNamespace

import pytest

from agents.core import Budget
from playground.live.descriptor import get_descriptor
from playground.live.turns import agents
from tests.support.classroom import Host, Student

ROWS = {"othello": 8, "hex": 11, "go": 9, "animal-shogi": 4, "gardner-chess": 5}


@pytest.mark.parametrize("game", ROWS)
def test_an_agent_answers_and_weighs_every_move_in_a_small_frame(visit, game):
    visitor = visit()
    tab = visitor.open(visitor.new_game(f"boards/{game}", mode="agent", side="1"))
    frame = tab.until(lambda frame: frame["actor"] == 1)
    assert frame["view"]["rows"] == ROWS[game]
    decision = frame["thoughts"][0]["decision"]
    listed = {each["action"]: each["details"]["policy"] for each in decision["candidates"]}
    packed = sum(policy for _, policy, _ in decision["details"]["others"]) / 1000
    assert decision["action"] in listed
    assert sum(listed.values()) + packed == pytest.approx(1, abs=0.07)
    assert len(json.dumps(frame, separators=(",", ":"))) < 8000


def test_two_agents_play_a_watched_game_to_its_end(visit):
    visitor = visit()
    path = visitor.new_game("boards/hex", mode="watch", size=5, second_level="beginner")
    tab = visitor.open(path)
    tab.command("pace", 0)
    view = tab.until(lambda frame: frame["status"] == "finished")["view"]
    assert len(view["chain"]) >= 5


@pytest.mark.parametrize("size", ["19", "nine"])
def test_a_board_that_is_not_on_offer_is_refused(visit, size):
    answer = visit().post("/boards/go/new", {"mode": "local", "size": size})
    assert answer.status == 400
    assert "Select a valid choice" in answer.text


def test_free_play_takes_the_hosts_board_and_a_tournament_in_one_click_the_usual_one(visit):
    host = Host(visit())
    ada, _ = (Student(visit(), host, name) for name in ("Ada", "Bob"))
    host.start("free", "othello", size=6, level="beginner")
    frame = ada.open_game().frame
    assert (frame["view"]["rows"], frame["players"][1]["agent"]) == (6, "beginner")
    host.start("tournament", "hex")
    assert ada.open_game(after=ada.game).frame["view"]["rows"] == 11


def test_the_expert_thinks_to_the_clock_only_for_a_person_outside_ranked_games(monkeypatch):
    def budget(agent="expert", **more):
        usual = {"sealed": False, "agents_only": False, "has_bot": False}
        game = SimpleNamespace(descriptor=get_descriptor("go"), acting_agent=agent, **usual | more)
        return agents._budget(game)

    monkeypatch.setattr(agents, "pool", SimpleNamespace(seconds_to_think=lambda: 1.5))
    assert budget() == (Budget(seconds=0.95), False)
    agents.pool.seconds_to_think = lambda: 0.05
    assert budget() == (Budget(seconds=0.05), True)
    assert budget(sealed=True) == budget(has_bot=True) == (Budget(simulations=800), False)
    assert budget("casual") == (Budget(), False)
