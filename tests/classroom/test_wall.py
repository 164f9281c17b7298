"""What the wall says when games wait, storage fails or a lesson is long over."""

import contextlib
import sqlite3

import pytest

from tests.support.classroom import slide, take_turns


def match_on(host, condition):
    return host.activity(lambda activity: condition(activity["tiles"][0]))["tiles"][0]


def is_ticking(tile):
    return any(clock["running"] for clock in tile.get("clocks", ()))


def test_clocks_wait_until_both_phones_have_the_game(host, join):
    ada, bob = join("Ada"), join("Bob")
    host.start("tournament", "backgammon", delay=0)
    assert ada.open_game().frame["clock"]["running"] is None
    waiting = match_on(host, lambda tile: tile.get("arriving"))
    assert waiting["clocks"] == [{"seconds": 120, "running": False}] * 2
    bob.open_game()
    assert not match_on(host, is_ticking)["arriving"]


@pytest.mark.one_process
def test_after_a_restart_one_command_resumes_and_whoever_never_came_wins_nothing(spare_room):
    server, host, _students = spare_room
    host.start("tournament", "backgammon", delay=0)
    match_on(host, lambda tile: "view" in tile)
    server.kill()
    server.run_sql(
        "UPDATE live_game SET clock = "
        "json_set(clock, '$.remaining', json('[0.2, 0.2]'), '$.started', json('true'))"
    )
    server.start()
    host.connect()
    assert not is_ticking(match_on(host, lambda tile: tile["interrupted"]))
    host.command("resume")
    over = match_on(host, lambda tile: tile["done"])
    assert (over["winner"], over["interrupted"]) == (None, False)
    assert [(row["place"], row["cells"][0]) for row in host.table().values()] == [(None, 0)] * 2
    assert host.activity()["complete"]


@pytest.mark.one_process
def test_the_wall_says_for_how_long_nothing_can_be_saved(spare_room):
    server, host, (ada, _bob) = spare_room

    def await_storage(*, is_down):
        host.tab.until(lambda frame: frame["storage_down"] == is_down)

    path = server.folder / "data" / "playground.sqlite3"
    with contextlib.closing(sqlite3.connect(path)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        await_storage(is_down=True)
    await_storage(is_down=False)

    host.start("free", "2048")
    game = slide(ada.open_game(), 1)
    server.run_sql(
        "CREATE TRIGGER full BEFORE INSERT ON live_logchunk "
        "BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
    )
    tab = ada.open_game()
    assert tab.refused_action(game["legal"]["actions"][0]) == "storage"
    await_storage(is_down=True)
    server.run_sql("DROP TRIGGER full")
    slide(tab, 1)
    await_storage(is_down=False)


@pytest.mark.one_process
@pytest.mark.parametrize(
    "ageing",
    [
        "progress = json_set(progress, '$.closed_at', strftime('%s', 'now', '-7 days') + 0)",
        "progress = '{}', started = datetime('now', '-7 days')",
    ],
    ids=["with its end stored", "of the first release"],
)
def test_a_room_keeps_todays_podium_and_drops_last_weeks(server, host, join, ageing):
    ada = join("Ada")
    activity = host.start("same", "2048")["id"]
    slide(ada.open_game(), 12)
    server.run_sql(
        "UPDATE classroom_activity SET started = datetime('now', '-7 days') WHERE id = ?", activity
    )
    host.end()
    host.command("lock", True)
    assert host.connect()["activity"]["standings"]["rows"][0]["place"] == 1
    server.run_sql(f"UPDATE classroom_activity SET {ageing} WHERE id = ?", activity)
    host.command("lock", False)  # The room reads itself again.
    assert host.tab.until(lambda frame: frame["activity"] is None)
    assert "Same tiles" in host.visitor.get(host.path + "results").text


def test_your_move_gives_no_place_without_a_good_answer(host, join):
    answers = {"Ada": "move 8/5 6/5", "Bob": "move 24/21 21/20", "Cem": None}
    students = {name: join(name) for name in answers}
    host.start("poll", "backgammon", set="typed", typed="4HPwATDgc/ABMA:cIkFAAAAAAAE")
    for name, action in answers.items():
        students[name].activity(lambda activity: activity.get("question"))
        if action:
            students[name].tab.command("vote", {"question": 0, "action": action})
    host.command("reveal")
    host.end()
    places = {name: row["place"] for name, row in host.table().items()}
    assert places == {"Ada": 1, "Bob": None, "Cem": None}

    host.command("remove", students["Ada"].me["id"])
    assert host.table(lambda table: "Ada" not in table)["removed"]["place"] == 1


def test_a_paused_game_that_waits_for_a_roll_shows_its_latest_decision(host, join):
    ada = join("Ada")
    host.start("same", "backgammon")
    game = ada.open_game()

    def is_to_move(frame):
        return frame["actor"] == 0

    while game.until(is_to_move)["view"]["phase"] != "move":
        take_turns(game, 1)
    take_turns(game, 1)
    assert game.until(is_to_move)["legal"]["actions"][0] == "roll"
    (tile,) = host.command("pause", True)["activity"]["tiles"]
    host.command("enlarge", {"bout": tile["bout"], "advises": True})
    shown = host.activity(lambda each: (each["spotlight"] or {}).get("opinion"))
    opinion = shown["spotlight"]["opinion"]
    assert len(opinion["options"]) > 1
    assert opinion["view"]["phase"] == "move"
