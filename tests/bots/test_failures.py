"""Bots that fail are named as such, and earn only what they have played for."""

import pytest

from playground.classroom.matches import failure_note
from playground.classroom.models import Match
from tests.classroom.test_season import bot_of, by_student, do, found_team, open_season, page_once
from tests.support.bots import await_bots
from tests.support.classroom import Student


def test_a_shootout_names_each_failure_on_the_wall_in_the_results_and_the_export(host, enter):
    names = ("Sound", "Crashes", "Later", "Silent", "Says up", "Leaves")
    sound, crashing, later, silent, babbling, leaving = map(enter, names)
    await_bots(host, len(names))
    host.start("shootout", "2048", heats="4", least=0, seconds=0, marks=[], rounds=30)
    host.command("next")
    sound.play()
    crashing.play(failure="crash")
    babbling.play(lambda line: "up")
    silent.next()
    for bot in (later, leaving):
        for _ in range(12):
            bot.answer(bot.next())
    later.play(failure="crash")
    leaving.next()
    leaving.close()
    await_bots(host, len(names) - 1)
    tiles = host.activity(lambda now: sum(each["done"] for each in now["tiles"]) == 4)["tiles"]
    on_wall = {each["players"][0]["name"]: each["note"] for each in tiles if each["done"]}
    host.command("stop")
    notes = {
        "Sound": "",
        "Crashes": "bot crashed",
        "Later": "bot crashed",
        "Silent": "bot never started",
        "Says up": "bot made invalid moves",
        "Leaves": "bot disconnected",
    }
    assert on_wall == {name: notes[name] for name in ("Sound", "Crashes", "Later", "Says up")}
    card = host.activity(lambda now: (now.get("interlude") or {}).get("standings"))["interlude"]
    assert {row["name"]: row["note"] for row in card["standings"]["rows"]} == notes
    host.end()
    table, rows = host.table(), by_student(host)
    assert {name: row["note"] for name, row in table.items()} == notes
    assert {name: row["Note"] for name, row in rows.items()} == notes
    assert {name for name in names if rows[name]["Place"]} == {"Sound", "Later", "Leaves"}
    assert {table[name]["cells"][0] for name in ("Crashes", "Silent", "Says up")} == {0}
    assert "bot never started" in host.visitor.get(host.path + "results").text


def test_what_pacman_eats_by_herself_earns_no_place(host, enter):
    bot = enter("Ada", "pacman")
    host.start("same", "pacman", players="bots")
    assert bot.play(lambda line: "up")["score"] > 0
    row = host.table(lambda table: table["Ada"]["note"])["Ada"]
    assert (row["place"], row["note"]) == (None, "bot made invalid moves")


def test_a_season_gives_no_place_to_a_bot_that_only_fails(server, visit, host):
    ada, bob, cem = (Student(visit(), host, name) for name in ("Ada", "Bob", "Cem"))
    path = open_season(host, "backgammon", games=2, level="beginner")

    def start_run(student):
        """Only once the others are done: a turn that waited for their games could time out."""
        found_team(student, path, "")
        bot = bot_of(server, student, "backgammon")
        assert do(student, path, "start").status == 200
        return bot

    crashing = start_run(ada)
    for _game in range(2):
        crashing.play(failure="crash")
    later = start_run(bob)
    for _game in range(2):
        later.answer(later.next())
        result = later.play(failure="crash")
        assert (result["won"], result["tally"]["stopped"]) == (False, "failures")
    page_once(ada, path, "given back.*bot crashed")
    page_once(bob, path, ">counts<")
    start_run(cem)
    do(host, path, "end")
    page_once(cem, path, "bot never started")
    rows = by_student(host)
    assert [(rows[name]["Place"], rows[name]["Note"]) for name in ("Ada", "Bob", "Cem")] == [
        ("", "bot crashed"),
        ("", "bot crashed"),
        ("", "bot never started"),
    ]
    assert float(rows["Bob"]["Points a game"]) == -3 < 0 < float(rows["Bob"]["Margin, 95%"])


@pytest.mark.parametrize(
    ("tally", "forfeit", "note"),
    [
        ({"moves": 9, "crashes": 2}, None, ""),
        ({"moves": 9, "crashes": 2}, "time", ""),
        ({"moves": 9, "timeouts": 3, "stopped": "failures"}, "left", "bot ran out of time"),
        ({"moves": 9, "stopped": "bank"}, "time", "bot ran out of time"),
        ({"moves": 0, "stopped": "absent"}, "left", "bot never started"),
        ({"moves": 0, "crashes": 1}, "time", "bot crashed"),
    ],
)
def test_only_a_failure_that_ended_the_bots_play_is_named(tally, forfeit, note):
    result = {"forfeit": forfeit, "winner": None}
    assert failure_note(Match(programs=[0], tallies={"0": tally}, result=result)) == note
    assert failure_note(Match(result=result)) == ""
