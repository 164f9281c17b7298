"""The card with the rule, and the countdown before an activity or a round."""

import json
import time

import pytest

from tests.support.classroom import exported


def announce(host, name, game):
    return host.command("start", {"format": name, "game": game, "announces": True})["opening"]


def opening_of(tab, condition=bool):
    return tab.until(lambda frame: frame["opening"] and condition(frame["opening"]))["opening"]


def test_nothing_exists_until_the_countdown_has_ended(host, join):
    ada = join("Ada")
    card = announce(host, "same", "2048")
    assert (card["title"], card["seconds"]) == ("Same tiles: 2048", None)
    assert opening_of(ada.tab)["rule"] == card["rule"] != ""
    assert join("Late").me["standing"] == "seated"
    asked_at = time.monotonic()
    counting = host.command("count_down")
    assert counting["activity"] is None
    assert counting["opening"]["seconds"] <= 3
    assert ada.open_game().frame["view"]["moves"] == 0
    assert time.monotonic() - asked_at > 2.9
    assert len(host.activity()["tiles"]) == 2
    assert host.tab.frame["opening"] is None


def test_a_cancelled_card_leaves_no_trace_and_a_pause_stops_the_count(host, join):
    join("Ada")
    announce(host, "free", "2048")
    host.command("count_down")
    host.command("pause", True)
    opening_of(host.tab, lambda card: card["seconds"] is None)
    assert host.command("cancel")["opening"] is None
    assert host.tab.refused_command("begin") == "stale"
    assert exported(host) == []


def test_a_heats_clock_and_games_wait_for_its_countdown(host, join):
    join("Ada")
    host.start("shootout", "2048")
    counting = host.command("count_down")
    assert counting["opening"]["round"] == "Heat 1"
    assert (counting["activity"]["tiles"], counting["activity"].get("clock")) == ([], None)
    assert host.command("begin")["activity"]["clock"]["seconds"] == 120
    assert host.tab.refused_command("count_down") == "stale"


def test_what_cannot_begin_says_why_on_its_card(host):
    host.start("shootout", "2048")
    host.command("count_down")
    assert opening_of(host.tab, lambda card: card["problem"])["problem"].startswith("Nobody is")
    assert host.activity()["headline"] == ""
    host.end()
    host.tab.until(lambda frame: frame["opening"] is None)


@pytest.mark.one_process
@pytest.mark.parametrize("age", [60, 7 * 24 * 3600])
def test_a_restart_brings_back_the_card_of_this_lesson_only(spare_room, age):
    server, host, _students = spare_room
    announce(host, "same", "2048")
    server.kill()
    room, then = host.path.split("/")[2], time.time() - age
    ((stored,),) = server.run_sql("SELECT opening FROM classroom_room WHERE id = ?", room)
    counted = json.dumps(json.loads(stored) | {"shown_at": then, "begins_at": then})
    server.run_sql("UPDATE classroom_room SET opening = ? WHERE id = ?", counted, room)
    server.start()
    host.connect()
    frame = host.tab.until(lambda frame: (frame["opening"] or {}).get("seconds") is None)
    assert (bool(frame["opening"]), frame["activity"]) == (age == 60, None)


@pytest.mark.parametrize("game", ["backgammon", "pacman", "2048"])
def test_a_games_folder_leads_to_its_form(visit, game):
    assert visit().get(f"/{game}/").url.endswith(f"/{game}/new")
