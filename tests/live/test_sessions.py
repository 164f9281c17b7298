"""What a game of turns, Pac-Man and a show do alike, since they share GameSession."""

import pytest

# In each of them agents play, and the visitor is the host.
OPENERS = {
    "turns": lambda visitor: visitor.new_game(mode="watch", level="beginner", length=25),
    "pacman": lambda visitor: visitor.new_game("pacman", agent="random"),
    "show": lambda visitor: visitor.new_show("random"),
}
TABLES = ("live_game", "twenty48_show")

each_session = pytest.mark.parametrize("opener", OPENERS.values(), ids=OPENERS)


def fill_disk(server):
    for table in TABLES:
        server.run_sql(
            f"CREATE TRIGGER full_{table} BEFORE UPDATE ON {table} "
            "BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
        )


def free_disk(server):
    for table in TABLES:
        server.run_sql(f"DROP TRIGGER full_{table}")


@each_session
def test_the_host_and_a_spectator_are_told_their_roles(visit, opener):
    host = visit()
    path = opener(host)
    tab, spectator = host.open(path), visit().open(path)
    assert tab.you == {"type": "you", "seats": [], "active": True, "host": True}
    assert spectator.you == tab.you | {"host": False}
    assert spectator.refused_command("pause") == "spectator"


@each_session
def test_a_command_shows_in_a_frame_before_it_is_done(visit, opener):
    host = visit()
    tab = host.open(opener(host))
    assert tab.command("pause")["paused"] == "host"
    assert tab.command("pace", 1)["pace"] == 1
    assert tab.command("resume")["paused"] is None


@pytest.mark.parametrize("game", ["2048", "pacman"])
def test_only_a_players_newest_tab_is_active(visit, game):
    player = visit()
    path = player.new_game(game)
    old, new = player.open(path), player.open(path)
    assert (old.receive("you")["active"], new.you["active"]) == (False, True)
    assert old.refused_command("leave") == "superseded"
    new.connection.close()
    assert old.receive("you") == {"type": "you", "seats": [0], "active": True, "host": True}


def test_commands_and_their_keys_outlast_a_crash(start_server, visit):
    server = start_server()
    host = visit(server)
    paths = [opener(host) for opener in OPENERS.values()]
    for tab in map(host.open, paths):
        tab.send(type="command", key="once", name="step")
        tab.receive("done")
    server.kill()
    server.start()
    for tab in map(host.open, paths):
        assert tab.frame["paused"] == "host"
        assert tab.refusal(type="command", key="once", name="step") == "repeated"


def test_a_command_that_cannot_be_stored_changes_nothing_and_may_be_repeated(start_server, visit):
    server = start_server()
    host = visit(server)
    tabs = [host.open(opener(host)) for opener in OPENERS.values()]
    paces = [tab.command("pause")["pace"] for tab in tabs]
    slower = {"type": "command", "key": "slower", "name": "pace", "value": 0.5}
    fill_disk(server)
    for tab, pace in zip(tabs, paces, strict=True):
        assert tab.refusal(**slower) == "storage"
        assert (tab.frame["paused"], tab.frame["pace"]) == ("storage", pace)
    free_disk(server)
    for tab in tabs:
        # It tries again by itself, and the host's pause still holds.
        assert tab.until(lambda frame: frame["paused"] != "storage")["paused"] == "host"
        tab.send(**slower)
        tab.receive("done")
        assert tab.frame["pace"] == 0.5


def played_briefly(host, opener):
    """Gives the address of the game's steps, and how many there are."""
    path = opener(host)
    tab = host.open(path)
    tab.command("pace", 0.04)
    tab.until(lambda frame: frame["seq"] >= 6)
    return f"{path}steps", tab.command("pause")["seq"]


def test_a_stretch_of_turns_starts_from_the_view_before_it(visit):
    steps, seq = played_briefly(host := visit(), OPENERS["turns"])
    whole = host.get(f"{steps}?views=1").json()
    part = host.get(f"{steps}?views=1&start=2&count=3").json()
    assert [step["seq"] for step in whole["steps"]] == list(range(1, seq + 1))
    assert part == {"seq": seq, "view": whole["steps"][1]["view"], "steps": whole["steps"][2:5]}


def test_a_stretch_of_ticks_is_only_its_views_from_the_one_before_it(visit):
    steps, seq = played_briefly(host := visit(), OPENERS["pacman"])
    views = host.get(steps).json()["views"]
    assert [view["tick"] for view in views] == list(range(seq + 1))
    for query in ("start=2&count=3", "start=2&count=3&views=1"):
        assert host.get(f"{steps}?{query}").json() == {"seq": seq, "views": views[2:6]}
