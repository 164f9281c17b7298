import time

import pytest

from playground.classroom.formats import countdown
from playground.classroom.formats.countdown import Countdown
from playground.classroom.standings import places_of
from playground.play.twenty48.descriptor import Twenty48
from tests.support.bots import SocketBot, await_bots
from tests.support.classroom import slide

QUICK = {"least": 0, "seconds": 0, "marks": []}


@pytest.fixture
def bots(visit, host):
    def enter(*names):
        entered = [SocketBot(visit(), host.path, name) for name in names]
        await_bots(host, len(names))
        return entered

    return enter


def interlude(host, title):
    def shown(activity):
        return (activity.get("interlude") or {}).get("title") == title

    return host.activity(shown)["interlude"]


def test_heats_have_their_own_rules_one_seed_each_and_points_by_place(host, bots):
    ada, twin, dud = bots("Ada", "Twin", "Dud")
    terms = QUICK | {"rounds": 20, "points": "5, 3, 2", "marks": ["expectimax"]}
    host.start("shootout", "2048", heats="4x4\r\n\r\n5×5 [(2,1),(8,1)]", **terms)
    assert "Next is heat 1: 4×4" in interlude(host, "Connect your bots")["text"]
    scores = []
    for heat, size in ((1, 4), (2, 5)):
        host.command("next")
        scores.append(ada.play()["score"])
        assert twin.play()["score"] == scores[-1]
        assert (ada.lines, len(ada.lines)) == (twin.lines, 20)
        assert ada.lines[0].count("[") == size
        assert dud.play(lambda line: "?")["tally"]["invalid"] == 20
        assert interlude(host, f"Heat {heat}")["standings"]["rows"]
    assert ada.start["settings"]["spawn"] == [[2, 1], [8, 1]]
    assert host.tab.refused_command("next") == "stale"
    host.end()
    table = host.table()
    assert table["Ada"]["cells"] == table["Twin"]["cells"] == [10, sum(scores), 5, 5]
    assert [table[name]["place"] for name in ("Ada", "Twin", "Dud")] == [1, 1, None]
    mark = table["Hand-tuned expectimax"]
    assert (mark["is_agent"], mark["place"], mark["cells"][0] > 0) == (True, None, True)
    assert "Heat 2" in host.visitor.get(host.path + "results.csv").text


def test_the_target_tile_ends_a_game_and_fewer_moves_win(host, join):
    students = {name: join(name) for name in ("Ada", "Bob")}
    host.start("shootout", "2048", heats="5", tile=32, **QUICK)
    host.command("next")
    views = {
        name: slide(students[name].open_game(), 500, order)["view"]
        for name, order in (("Ada", "SWEN"), ("Bob", "NSEW"))
    }
    assert {max(view["cells"]) for view in views.values()} == {32}
    interlude(host, "Heat 1")
    reveal = host.activity()["interlude"]["standings"]
    assert [column["label"] for column in reveal["columns"]] == ["Moves to 32", "Score"]
    assert {row["name"]: row["cells"] for row in reveal["rows"]} == {
        name: [view["moves"], view["score"]] for name, view in views.items()
    }
    assert host.table()["Ada"]["cells"][1] == views["Ada"]["moves"]
    merits = {name: (-view["moves"], view["score"]) for name, view in views.items()}
    places = {name: row["place"] for name, row in host.table().items()}
    assert places == places_of(merits)


def test_time_or_the_host_ends_a_heat_for_whoever_is_still_playing(host, join, bots):
    ada, [hung] = join("Ada"), bots("Hung")
    host.start("shootout", "2048", heats="4\n4", **QUICK | {"seconds": 6})
    host.command("next")
    assert hung.next()["type"] == "turn"
    host.command("pause", True)
    assert host.activity(lambda activity: not activity["clock"]["running"])["clock"]["seconds"] > 0
    host.command("pause", False)
    first = ada.open_game()
    assert first.until(lambda frame: frame["status"] == "finished")["seed"] is None
    assert hung.next()["type"] == "end"
    interlude(host, "Heat 1")
    host.command("next")
    assert ada.open_game(after=ada.game).frame["seed_hash"] != first.frame["seed_hash"]
    host.command("stop")
    assert interlude(host, "Heat 2")["text"] == "That was the last heat."


def test_a_person_keeps_the_least_time_between_moves(host, join):
    ada = join("Ada")
    host.start("shootout", "2048", **QUICK | {"least": 0.1})
    host.command("next")
    tab, started = ada.open_game(), time.monotonic()
    slide(tab, 5)
    assert time.monotonic() - started >= 0.39


def test_a_heat_needs_somebody_to_play_it(host):
    host.start("shootout", "2048")
    assert host.tab.refused_command("next") == "forbidden"
    assert host.command("lock", True)["activity"]["actions"][0]["label"] == "Start heat 1"


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"heats": "4\n4x5"}, "Line 2: a heat starts with the size of a square board"),
        ({"heats": "4 x 5"}, "square board"),
        ({"heats": "99"}, "Line 1"),
        ({"heats": "4 3:1"}, "Line 1"),
        ({"heats": "4\n" * 13}, "at most 12 heats"),
        ({"points": "1 2"}, "No place can earn more"),
        ({"points": "twelve"}, "whole numbers"),
        ({"least": "nan"}, "Enter a number"),
        ({"marks": ["random", "greedy", "corner", "default"]}, "At most 3"),
    ],
)
def test_bad_options_are_refused_with_their_cause(host, fields, said):
    answer = host.submit_plan("shootout", "2048", **fields)
    assert (answer.status, said in answer.text) == (400, True)


@pytest.mark.parametrize("line", ["5 2:4 4:1", "5x5, 2=4 4=1", "5 × 5\t[(2,4),(4,1)]"])
def test_a_heat_reads_as_people_type_it(line):
    settings = Twenty48().read_heat(line)
    assert (settings["size"], list(map(list, settings["spawn"]))) == (5, [[2, 4], [4, 1]])


def test_equals_share_a_place_and_marks_push_nobody_down():
    merits = {"mark": (9,), "a": (7,), "b": (7,), "low mark": (6,), "c": (5,)}
    places = places_of(merits, marks=["mark", "low mark"])
    assert places == {"mark": 1, "a": 1, "b": 1, "low mark": 3, "c": 3}


def test_a_countdown_charges_nothing_for_a_pause_or_a_server_that_was_away(monkeypatch):
    clock = Countdown(10)
    for now, paused, left in [
        (0, 0, 10),
        (2, 0, 8),
        (3, 1, 7),
        (4, 0, 7),
        (900, 0, 7),
        (904, 0, 3),
    ]:
        monkeypatch.setattr(countdown.time, "time", lambda now=now: now)
        assert clock.is_due(bool(paused))
        clock = clock.ticked(bool(paused))
        assert (clock.left, clock.is_due(bool(paused))) == (left, False)
