"""The ways to play and watch, over real sockets."""

import hashlib
import re
import urllib.parse

from games.core.record import read_record, verify
from tests.support.client import any_backgammon_action


def my_turn_or_over(tab):
    return tab.until(lambda frame: frame["actor"] in tab.you["seats"] or frame["outcome"])


def test_a_whole_game_against_the_agent_exports_and_verifies(visit):
    visitor = visit()
    path = visitor.new_game(mode="agent", level="casual", length=1, name="Ada")
    tab = visitor.open(path)
    promised = tab.frame["seed_hash"]
    for _ in range(1000):
        if my_turn_or_over(tab)["outcome"]:
            break
        assert tab.frame["seed"] is None
        tab.act(any_backgammon_action(tab.frame))
    assert tab.frame["status"] == "finished"
    assert hashlib.sha256(bytes.fromhex(tab.frame["seed"])).hexdigest() == promised
    thought = tab.frame["thoughts"][1]
    assert len(thought["decision"]["candidates"]) > 1

    export = visitor.get(path + "export")
    assert export.headers["Content-Disposition"].startswith('attachment; filename="backgammon-')
    record = read_record(export.body)
    assert (record.players, record.practice) == (["Ada", "Casual"], False)
    assert list(verify(record).outcome.scores) == tab.frame["outcome"]["scores"]

    replay = visitor.get(path + "steps?views=1").json()
    assert [step["seq"] for step in replay["steps"]] == list(range(1, tab.frame["seq"] + 1))
    assert replay["steps"][-1]["view"] == tab.frame["view"]
    middle = visitor.get(path + "steps?views=1&start=5&count=3").json()
    assert (middle["view"], middle["steps"]) == (replay["steps"][4]["view"], replay["steps"][5:8])


def test_the_seed_stays_sealed_until_the_end(pair):
    path, mover, waiter = pair()
    downloads = [mover.visitor.get(path + part).text for part in ("", "export", "steps?views=1")]
    seed = waiter.command("leave")["seed"]
    assert len(seed) == 64
    assert not any(seed in text for text in downloads)
    record = read_record(mover.visitor.get(path + "export").body)
    assert verify(record).outcome.winner == mover.you["seats"][0]


def test_a_typed_seed_repeats_the_dice_and_marks_practice(visit):
    visitor = visit()
    rolls = []
    for _ in range(2):
        tab = visitor.open(visitor.new_game(mode="local", seed="lesson one"))
        frames = [tab.act(any_backgammon_action(tab.frame)) for _ in range(8)]
        rolls.append([frame["view"]["dice"] for frame in frames])
        assert tab.frame["practice"]
        assert tab.you["seats"] == [0, 1]
    assert rolls[0] == rolls[1]
    assert any(rolls[0])


def test_only_the_newest_tab_acts_until_the_old_one_claims_the_seat(pair):
    path, old, _ = pair()
    new = old.visitor.open(path)
    play = any_backgammon_action(new.frame)
    assert old.refused_action(play) == "superseded"
    assert old.refused_command("leave") == "superseded"
    assert (old.you["active"], new.you["active"]) == (False, True)
    old.command("claim")
    assert new.refused_action(play) == "superseded"
    old.connection.close()
    new.receive("you", where=lambda you: you["active"])
    assert new.act(play)["seq"] == 2


def test_players_see_whether_the_other_is_there(pair):
    path, mover, waiter = pair()
    seat = waiter.you["seats"][0]
    waiter.connection.close()
    mover.until(lambda frame: not frame["players"][seat]["present"])
    waiter.visitor.open(path)
    assert mover.until(lambda frame: frame["players"][seat]["present"])["seq"] == 1


def test_hints_between_friends_need_both_to_agree(pair, visit):
    path, mover, waiter = pair()
    mover.command("allow_hints", True)
    for tab in (mover, visit().open(path)):
        assert tab.refusal(type="hint", seq=1) == "forbidden"
    waiter.command("allow_hints", True)
    mover.send(type="hint", seq=1)
    hint = mover.receive("hint")["decision"]
    assert mover.refusal(type="hint", seq=2) == "illegal"
    assert mover.refusal(type="hint", seq=0) == "illegal"
    assert mover.act(hint["action"])["seq"] == 2
    waiter.command("allow_hints", False)
    assert mover.refusal(type="hint", seq=1) == "forbidden"
    assert mover.refused_command("stand_in", "expert") == "forbidden"


def test_a_rematch_starts_once_both_ask(pair):
    path, mover, waiter = pair(length=5, clock_minutes=3)
    assert mover.refused_command("rematch") == "forbidden"
    first = mover.command("leave")
    assert mover.command("rematch")["rematch"] is None
    rematch = waiter.command("rematch")["rematch"]
    assert rematch not in (None, path)
    assert mover.command("rematch")["rematch"] == rematch
    again = mover.visitor.open(rematch)
    assert again.you["seats"] == mover.you["seats"]
    assert [player["name"] for player in again.frame["players"]] == ["Ada", "Bo"]
    assert again.frame["view"]["length"] == 5
    assert again.frame["clock"]["remaining"] == [180, 180]
    assert again.frame["seed_hash"] != first["seed_hash"]


def test_watched_agents_pause_step_and_resume(visit):
    host = visit()
    tab = host.open(host.new_game(mode="watch", level="casual", second_level="casual", length=1))
    paused = tab.command("pause")
    assert paused["paused"] == "host"
    tab.command("step")
    stepped = tab.until(lambda frame: frame["seq"] > paused["seq"])
    assert sum(step["actor"] >= 0 for step in stepped["steps"]) == 1
    assert tab.command("pace", 0)["seq"] == stepped["seq"]
    tab.command("resume")
    assert sum(tab.until(lambda frame: frame["outcome"])["outcome"]["scores"]) >= 1


def test_an_agent_stands_in_and_marks_the_game(visit):
    visitor = visit()
    tab = visitor.open(visitor.new_game(mode="agent", level="casual", length=1))
    assert tab.refused_command("stand_in", "nobody") == "malformed"
    assert tab.command("stand_in", "casual")["practice"]
    assert tab.until(lambda frame: frame["outcome"])["status"] == "finished"


def test_a_viewer_that_falls_behind_gets_the_latest_frame_and_no_backlog(pair, visit):
    path, mover, waiter = pair()
    slow = visit().open(path)
    slow.confirms = False
    for _ in range(50):
        mover.command("allow_hints", True)
        waiter.command("allow_hints", False)
    mover.act(any_backgammon_action(mover.frame))
    for _ in range(63):
        assert slow.receive("frame")["seq"] == 1
    slow.send(type="ack", frame=slow.frame["frame"])
    assert slow.receive("frame")["seq"] == 2


def test_names_stay_text(visit):
    visitor, name = visit(), '<img src=x> "محمد" \u202e李'
    path = visitor.new_game(mode="local", name=name)
    assert visitor.open(path).frame["players"][0]["name"] == '<img src=x> "محمد" 李'
    for page in ("/", "/games/", path):
        assert "<img src=x>" not in visitor.get(page).text
    assert "&lt;img src=x&gt;" in visitor.get("/games/").text


def test_a_recovery_code_moves_games_to_another_browser(visit):
    owner, other = visit(), visit()
    path = owner.new_game(mode="local")
    code = re.search(r'"recovery-code">(\w{4}-\w{4}-\w{4})<', owner.get("/games/").text)[1]
    assert path not in other.get("/games/").text
    assert other.post("/games/recover", {"code": "AAAA-AAAA-AAAA"}).status == 400
    typed = f" {code.lower().replace('-', ' ').replace('0', 'o').replace('1', 'l')} "
    listed = other.post("/games/recover", {"code": typed})
    assert urllib.parse.urlsplit(listed.url).path == "/games/"
    assert path in listed.text
    assert other.open(path).you["seats"] == [0, 1]
