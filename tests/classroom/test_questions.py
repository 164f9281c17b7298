import re

import pytest

from games.backgammon import Phase
from playground.play.backgammon.descriptor import Backgammon
from tests.support.classroom import slide

THREE_ONE = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def asked(activity):
    return activity.get("question")


def vote(student, action, number=0):
    student.activity(asked)
    return student.tab.command("vote", {"question": number, "action": action})["activity"]


def test_votes_stay_hidden_until_they_meet_the_agents_ranking(host, join):
    ada, bob, cem = map(join, ("Ada", "Bob", "Cem"))
    host.start("poll", "backgammon", set="typed", typed=f"{THREE_ONE}\r\n\r\n {THREE_ONE} ")
    vote(ada, "move 13/10 10/9")
    assert "ranking" not in vote(ada, "move 6/5 8/5")["question"]
    vote(bob, "move 8/5 6/5")
    vote(cem, "move 24/21 21/20")
    assert cem.tab.refused_command("vote", {"question": 0, "action": "move 24/18"}) == "illegal"
    assert (
        "ranking" not in host.activity(lambda activity: activity.get("answered") == 3)["question"]
    )

    best, *others = host.command("reveal")["activity"]["question"]["ranking"]
    assert (best["label"], best["votes"], best["good"]) == ("8/5 6/5", 2, True)
    assert sum(each["votes"] for each in others) == 1
    assert cem.tab.refused_command("vote", {"question": 0, "action": "move 8/5 6/5"}) == "closed"
    assert [row["cells"][0] for row in host.table().values()] == [1, 1, 0]
    host.command("next")
    assert ada.activity(lambda each: asked(each) and asked(each)["number"] == 1)


def test_a_bad_position_is_named_by_its_line_and_the_form_keeps_it(host):
    answer = host.submit_plan("poll", "backgammon", typed=f"{THREE_ONE}\nnonsense")
    assert answer.status == 400
    assert "Line 2" in answer.text
    assert "nonsense</textarea>" in answer.text


def test_the_host_takes_positions_from_the_wall_and_from_any_game(host, join):
    ada = join("Ada")
    host.start("free", "2048")
    cells = slide(ada.open_game(), 8)["view"]["cells"]
    tile = host.activity(lambda each: each["tiles"][0].get("view", {}).get("cells") == cells)
    host.command("take", tile["tiles"][0]["bout"])
    taken = host.visitor.post(f"{host.path}take/{ada.game.split('/')[2]}", {"start": 8})
    assert taken.json()["plan"].endswith("set=taken")
    assert host.start("poll", "2048", set="taken")["headline"] == "Position 1 of 2"
    assert ada.activity(asked)["question"]["view"]["cells"] == cells


def test_the_shipped_sets_hold_the_fifteen_openings_and_only_real_choices():
    descriptor = Backgammon()
    sets = [list(map(descriptor.read_position, texts)) for _, texts in descriptor.sets().values()]
    rolls = sorted(tuple(sorted(state.dice)) for state in sets[0])
    assert rolls == [(low, high) for low in range(1, 6) for high in range(low + 1, 7)]
    assert any(state.phase is Phase.ROLL for states in sets for state in states)


@pytest.mark.parametrize("game", ["backgammon", "2048"])
def test_one_click_starts_a_shipped_set(host, game):
    host.start("poll", game)
    assert host.activity(asked)["question"]["text"]


def test_the_host_skips_picks_and_goes_back_and_the_votes_are_kept(host, join):
    ada = join("Ada")
    host.start("poll", "backgammon", set="typed", typed="\n".join([THREE_ONE] * 4))

    def go(number, *command):
        host.command(*command)
        for each in (ada, host):
            shown = each.activity(lambda now: asked(now) and asked(now)["number"] == number)
        return shown

    vote(ada, "move 8/5 6/5")
    go(1, "skip")
    go(3, "pick", 3)
    vote(ada, "move 24/21 21/20", 3)
    assert host.command("reveal")["activity"]["complete"]
    assert host.table()["Ada"]["cells"] == [0, 1]

    first = go(0, "pick", 0)
    assert ("ranking" in first["question"], first["answered"]) == (False, 1)
    host.command("reveal")
    assert host.table()["Ada"]["cells"] == [1, 2]
    go(1, "next")
    assert go(0, "back")["question"]["ranking"][0]["votes"] == 1
    listed = host.activity(lambda each: each["positions"])["positions"]
    assert [each["revealed"] for each in listed] == [True, False, False, True]
    assert host.tab.refused_command("back") == "stale"
    assert host.tab.refused_command("pick", 4) == "malformed"

    host.end()
    kept = host.visitor.get(host.path + "results").text.partition("How the class voted")[2]
    assert re.findall(r"(\d)\. How do you play 3-1", kept) == ["1", "4"]
    assert re.findall(r'"row">([\d/ ]+\d).*?<td>(\d)</td>', kept) == [
        ("8/5 6/5", "1"),
        ("8/5 6/5", "0"),
        ("24/20", "1"),
    ]
