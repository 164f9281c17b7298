"""Pac-Man on a real server, for people and for agents."""

import pytest

from games.core.record import read_record, verify
from games.core.ticks import unpack_inputs
from tests.support.pacman import HOPELESS, SMALL

DOOMED = {"maze": "own", "drawing": HOPELESS, "ghosts": "aggressive"}


def view(frame):
    return frame["views"][-1]


def play_until(tab, condition):
    """Confirms each frame as a page does, and resumes after a stall of the test machine."""
    for _ in range(5000):
        frame = tab.receive("frame")
        if condition(frame):
            return frame
        if frame["paused"] == "connection":
            tab.command("resume")
        tab.send(type="seen", epoch=frame["epoch"], tick=frame["seq"])
    pytest.fail("the game never got there")


def stored_ticks(visitor, path):
    return visitor.get(path + "steps?count=0").json()["seq"]


@pytest.fixture
def playing(visit):
    def start(server=None, **fields):
        visitor = visit(server)
        path = visitor.new_game("pacman", **fields)
        tab = visitor.open(path)
        assert (tab.frame["paused"], tab.frame["seq"]) == ("host", 0)
        assert tab.command("resume")["phase"] == "ready"
        return path, tab

    return start


@pytest.fixture
def watching(visit):
    def start(server=None, **fields):
        visitor = visit(server)
        path = visitor.new_game("pacman", agent="mcts", **fields)
        tab = visitor.open(path)
        tab.until(lambda frame: frame["seq"] > 3)
        return path, tab

    return start


def test_a_turn_applies_at_the_tick_that_it_names(playing):
    path, tab = playing()
    frame = play_until(tab, lambda frame: frame["seq"] >= 8)
    turn = {"type": "steer", "epoch": frame["epoch"], "number": 1, "tick": frame["seq"] - 3}
    tab.send(**turn, direction="E")
    tab.send(**turn, direction="N")  # A repeat changes nothing.
    corrected = play_until(tab, lambda frame: frame["steered"] == 1)
    assert corrected["views"][0]["tick"] <= frame["seq"]
    tab.command("leave")
    record = read_record(tab.visitor.get(path + "export").body)
    inputs = "".join(unpack_inputs(record.log))
    assert inputs.index("E") == corrected["views"][0]["tick"] - 1 and "N" not in inputs
    assert verify(record).outcome.scores == (view(tab.frame)["score"],)


def test_a_whole_game_stores_deaths_before_they_show_and_enters_the_high_scores(playing, visit):
    path, tab = playing(**DOOMED)
    for lives in (2, 1, 0):
        frame = play_until(tab, lambda frame, lives=lives: view(frame)["lives"] == lives)
        assert (frame["phase"], stored_ticks(tab.visitor, path)) == ("dying", view(frame)["tick"])
    assert frame["status"] == "finished" and frame["seed"]
    replay = tab.visitor.get(f"{path}steps?start={frame['seq'] - 2}").json()["views"]
    assert (len(replay), replay[-1]) == (3, view(frame))
    assert tab.refused_command("resume") == "finished"

    tab.command("name", "<b>Ada</b>")
    scores = visit().get(path.replace("games", "pacman") + "scores.json").json()["scores"]
    assert {
        "url": path,
        "name": "<b>Ada</b>",
        "own": False,
        "score": view(frame)["score"],
    } in scores


def test_only_the_newest_tab_plays_and_closing_it_pauses(playing, visit):
    path, old = playing()
    new, spectator = old.visitor.open(path), visit().open(path)
    assert new.frame["paused"] and not old.receive("you")["active"]
    turn = {"type": "steer", "epoch": 0, "number": 1, "tick": 0, "direction": "N"}
    assert (old.refusal(**turn), old.refused_command("resume")) == ("superseded",) * 2
    assert (spectator.refusal(**turn), spectator.refused_command("leave")) == ("spectator",) * 2
    assert new.refusal(**turn | {"direction": "up"}) == new.refused_command("step") == "malformed"
    old.command("claim")
    old.command("resume")
    spectator.receive("frame", where=lambda frame: not frame["paused"])
    old.connection.close()
    assert spectator.until(lambda frame: frame["paused"])["paused"] == "connection"


def test_each_socket_serves_only_its_own_kind_of_game(visit):
    visitor = visit()
    pacman, other = visitor.new_game("pacman"), visitor.new_game("2048")
    for path in (pacman, other.replace("games", "pacman")):
        assert visitor.connect(path).receive("error")["code"] == "unknown_game"


def test_an_unplayable_maze_is_refused_with_its_place_and_kept_in_the_form(visit):
    answer = visit().post("/pacman/new", DOOMED | {"drawing": SMALL.replace("P.", "P?")})
    assert answer.status == 400
    assert "Line 2, column 6" in answer.text and "#o..P?..#" in answer.text


def test_a_paused_search_steps_explains_and_takes_new_parameters(watching):
    _, tab = watching()
    assert tab.refused_command("explain", "next") == "forbidden"
    paused = tab.command("pause")
    assert paused["search"]["tick"] == paused["seq"]
    assert tab.command("explain", "next")["lesson"]["selection"]
    assert tab.command("stage", 2)["lesson"]["stage"] == 2
    options = tab.command("tune", {"exploration": 0, "min_visits": 1})["lesson"]["selection"][0]
    assert {each["bonus"] for each in options["options"]} <= {0, None}
    stepped = tab.command("step")
    assert (stepped["seq"], stepped["search"]["tick"]) == (paused["seq"] + 1,) * 2
    assert stepped["lesson"] is None

    tuned = tab.command("tune", {"distance_limit": False, "depth": 1, "milliseconds": 2})
    assert {parent for parent, *_ in tuned["search"]["edges"]} == {0}
    assert tab.refused_command("tune", {"decay": 7}) == "invalid"
    assert tab.refused_command("tune", {"milliseconds": 41}) == "malformed"
    assert tab.command("resume")["tuning"] == tuned["tuning"]


@pytest.mark.one_process
def test_searches_share_the_machine(watching, visit):
    _, tab = watching()
    others = visit()
    for _ in range(7):
        others.open(others.new_game("pacman", agent="mcts"))
    assert tab.until(lambda frame: frame["search"] and frame["search"]["shared"])["seq"] > 3


def test_a_failed_write_and_a_killed_server_lose_at_most_a_second(start_server, watching):
    server = start_server()
    path, tab = watching(server)
    tab.command("tune", {"decay": 0.5})
    server.run_sql(
        "CREATE TRIGGER full BEFORE INSERT ON live_logchunk "
        "BEGIN SELECT RAISE(FAIL, 'disk is full'); END",
    )
    halted = tab.until(lambda frame: frame["paused"])
    assert (halted["paused"], halted["seq"]) == ("storage", stored_ticks(tab.visitor, path))
    server.run_sql("DROP TRIGGER full")
    tab.command("resume")
    shown = tab.until(lambda frame: frame["seq"] >= halted["seq"] + 40)["seq"]

    server.kill()
    server.start()
    restored = tab.visitor.open(path).frame
    assert restored["seq"] >= shown - 25 and restored["tuning"]["decay"] == 0.5


def test_giving_up_is_acknowledged_only_once_it_is_stored(start_server, visit):
    server = start_server()
    tab = (player := visit(server)).open(player.new_game("pacman"))
    server.run_sql(
        "CREATE TRIGGER full BEFORE INSERT ON live_logchunk "
        "BEGIN SELECT RAISE(FAIL, 'disk is full'); END",
    )
    tab.command("resume")
    play_until(tab, lambda frame: frame["paused"] == "storage" or view(frame)["tick"] >= 3)
    tab.send(type="command", key="giving up", name="leave", value=None)
    answer = tab.receive("error", "done")
    [(status,)] = server.run_sql("SELECT status FROM live_game")
    # On a slow machine the unsaved ticks are already dropped, and nothing stands in the way.
    assert (answer.get("code"), status) in [("storage", "playing"), (None, "finished")]


def test_only_a_maze_of_ones_own_can_be_edited_or_downloaded(visit):
    visitor = visit()
    usual = visitor.new_game("pacman").split("/")[2]
    for path in f"{usual}/maze.txt", f"new?edit={usual}", "new?edit=nothing":
        assert visitor.get(f"/pacman/{path}").status == 404
