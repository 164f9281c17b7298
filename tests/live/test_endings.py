"""My games, the game's page and its downloads agree on who won, and by what score."""

import pytest

from games.backgammon.mat import read_mat
from games.core.record import read_record, verify
from tests.support.client import any_backgammon_action
from tests.support.game_list import listed


def test_a_resigned_board_game_names_its_winner(visit):
    ada, bo = visit(), visit()
    path = ada.new_game("boards/checkers", mode="friend", name="Ada", side="0")
    bo.open(path).command("join", "<Bo>")
    outcome = ada.open(path).command("leave")["outcome"]
    assert outcome == {"scores": [0, 1], "winner": 1}
    assert listed(ada, path) == (["&lt;Bo&gt; won · by resignation"], "0–1")
    assert listed(bo, path) == (["You won · by resignation"], "0–1")
    assert verify(read_record(ada.get(path + "export").body)).outcome.scores == (0, 1)


def test_a_loss_on_time_on_one_screen_names_the_winner(server, visit):
    visitor = visit()
    path = visitor.new_game("boards/checkers", mode="local", clock_minutes=1, second_name="Bo")
    nearly_out = '{"bank": 60, "delay": 0, "remaining": [0.1, 60], "delay_left": 0}'
    server.run_sql("UPDATE live_game SET clock = ? WHERE id = ?", nearly_out, path.split("/")[2])
    visitor.open(path).until(lambda frame: frame["outcome"])
    assert listed(visitor, path) == (["Bo won · on time"], "0–1")


@pytest.mark.parametrize(("length", "points"), [(7, 7), (0, 2)])
def test_the_leader_who_leaves_a_match_or_a_session_loses_it(pair, length, points):
    path, leader, other = pair(length=length, games=3)
    tabs = {tab.you["seats"][0]: tab for tab in (leader, other)}

    def act(action=None):
        tab = tabs[leader.frame["actor"]]
        tab.until(lambda frame: frame["seq"] == leader.frame["seq"])
        seq = tab.act(action or any_backgammon_action(tab.frame))["seq"]
        leader.until(lambda frame: frame["seq"] == seq)

    for action in None, "resign gammon", "accept", None, "double", "take":
        act(action)
    [seat] = leader.you["seats"]
    scores = [2, points] if seat == 0 else [points, 2]
    assert leader.command("leave")["outcome"] == {"scores": scores, "winner": 1 - seat}
    assert listed(other.visitor, path) == (["You won · by resignation"], "{}–{}".format(*scores))
    mat = leader.visitor.get(f"/coach{path}mat").body
    assert list(read_mat(mat).final_score) == scores


@pytest.mark.parametrize(("kind", "how"), [("backgammon", "leave"), ("boards/checkers", "cancel")])
def test_an_invitation_that_was_withdrawn_has_no_winner(visit, kind, how):
    visitor = visit()
    path = visitor.new_game(kind, mode="friend", length=5)
    visitor.open(path).command(how)
    assert listed(visitor, path) == (["Cancelled"], "")
    assert visit().open(path).refused_command("join", "Bo") == "forbidden"


def test_cancelling_too_late_gives_up_nothing(pair):
    _path, first, _second = pair()
    assert first.refused_command("cancel") == "forbidden"
    assert first.command("claim")["status"] == "playing"


def test_a_result_within_a_match_is_read_in_free_time(pair):
    _path, first, second = pair(length=5, clock_minutes=5, clock_delay=30)
    seq = first.act("resign single")["seq"]
    second.until(lambda frame: frame["seq"] == seq)
    frame = second.act("accept")
    assert frame["view"]["game"] == 2
    assert 30 < frame["clock"]["delay"] <= 40
    tab = first if frame["actor"] in first.you["seats"] else second
    tab.until(lambda latest: latest["seq"] == frame["seq"])
    assert tab.act(any_backgammon_action(tab.frame))["clock"]["delay"] <= 30


def test_2048_without_moves_is_nobodys_turn_until_an_undo(visit):
    visitor = visit()
    path = visitor.new_game("2048", size=2)
    tab = visitor.open(path)
    for _ in range(100):
        if tab.frame["view"]["stuck"]:
            break
        tab.act(tab.frame["legal"]["actions"][0])
    assert listed(visitor, path) == (["No moves left"], str(tab.frame["view"]["score"]))
    tab.act("undo")
    assert listed(visitor, path)[0] == ["Your turn", "Practice"]
