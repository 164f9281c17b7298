"""A bad message gets a typed error and changes nothing."""

import contextlib

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.support.client import any_backgammon_action


def stored_steps(tab, path):
    return tab.visitor.get(path + "steps").json()["steps"]


MALFORMED = [
    "",
    "not json",
    "[]",
    "null",
    '{"type": "explode"}',
    '{"type": "act"}',
    '{"type": "act", "seq": "1", "action": "roll"}',
    '{"type": "act", "seq": -1, "action": "roll"}',
    '{"type": "act", "seq": 1e99, "action": "roll"}',
    '{"type": "act", "seq": 1, "action": ["roll"]}',
    '{"type": "act", "seq": 1, "action": "roll", "seat": 1}',
    '{"type": "act", "seq": 1, "action": "\\ud800"}',
    '{"type": "act", "seq": 1, "action": "jump"}',
    '{"type": "act", "seq": 1, "action": "move sideways"}',
    '{"type": "command", "key": "", "name": "leave"}',
    '{"type": "command", "key": "a", "name": "win"}',
    '{"type": "command", "key": "b", "name": "allow_hints", "value": "yes"}',
    '{"type": "command", "key": "c", "name": "pace", "value": 11}',
    '{"type": "command", "key": "d", "name": "join", "value": ' + "[" * 2000 + "]" * 1999 + "}",
    b"\x00\x01",
]


def test_malformed_messages(pair):
    path, mover, _ = pair()
    before = stored_steps(mover, path)
    for message in MALFORMED:
        mover.connection.send(message)
        assert mover.receive("error")["code"] == "malformed", message
    assert stored_steps(mover, path) == before
    assert mover.act(any_backgammon_action(mover.frame))["seq"] == 2


def test_an_oversized_message_leaves_the_socket_usable(pair):
    _, mover, _ = pair()
    assert mover.refused_action("move " + "24/23 " * 1000) == "oversized"
    assert mover.act(any_backgammon_action(mover.frame))["seq"] == 2


def test_a_huge_message_cuts_the_socket(pair):
    path, mover, _ = pair()
    with pytest.raises(ConnectionClosed):
        mover.connection.send("x" * (2 << 20))
        mover.receive("error")
    assert len(stored_steps(mover, path)) == 1


@pytest.mark.parametrize("action", ["roll", "double", "move", "move 24/1", "dice 6-6", "take"])
def test_illegal_actions(pair, action):
    path, mover, _ = pair()
    assert mover.refused_action(action) == "illegal"
    assert len(stored_steps(mover, path)) == 1


def test_out_of_turn(pair):
    _, mover, waiter = pair()
    assert waiter.refused_action(any_backgammon_action(mover.frame)) == "out_of_turn"
    assert waiter.refused_action("resign single") == "out_of_turn"


def test_repeated_and_stale_turns_get_the_current_frame(pair):
    path, mover, _ = pair()
    play = any_backgammon_action(mover.frame)
    mover.act(play)
    for seq, action, code in [(1, play, "repeated"), (1, "roll", "stale"), (9, "roll", "stale")]:
        assert mover.refused_action(action, seq) == code
        assert mover.receive("frame")["seq"] == 2
    assert len(stored_steps(mover, path)) == 2


def test_a_repeated_command_changes_nothing(pair):
    _, mover, _ = pair()
    mover.send(type="command", key="once", name="allow_hints", value=True)
    mover.receive("done")
    assert mover.refusal(type="command", key="once", name="allow_hints", value=False) == "repeated"
    assert mover.command("claim")["players"][mover.you["seats"][0]]["allows_hints"]


def test_one_players_keys_do_not_use_up_anothers(pair):
    _, *tabs = pair()
    for tab in tabs:
        tab.send(type="command", key="same", name="allow_hints", value=True)
        tab.receive("done")
    assert tabs[1].frame["hints"]


def test_a_spectator_sees_everything_and_cannot_act(pair, visit):
    path, mover, _ = pair()
    spectator = visit().open(path)
    assert spectator.you["seats"] == []
    assert spectator.refused_action(any_backgammon_action(spectator.frame)) == "spectator"
    commands = {"claim": None, "leave": None, "rematch": None, "pause": None, "step": None}
    commands |= {"resume": None, "allow_hints": True, "stand_in": "expert", "pace": 1}
    for name, value in commands.items():
        assert spectator.refused_command(name, value) == "spectator", name
    assert spectator.refused_command("join", "Cy") == "forbidden"
    played = mover.act(any_backgammon_action(mover.frame))
    assert spectator.until(lambda frame: frame["seq"] == 2)["view"] == played["view"]


@pytest.mark.parametrize("forge", [lambda signed: signed.partition(":")[0], lambda _: ""])
def test_an_unsigned_cookie_holds_no_seat(pair, visit, forge):
    path, mover, _ = pair()
    cookie = next(each for each in mover.visitor.cookies if each.name.startswith("visitor"))
    headers = {"Cookie": f"{cookie.name}={forge(cookie.value)}"}
    tab = visit().connect(path, additional_headers=headers)
    assert tab.refused_action(any_backgammon_action(tab.receive("frame"))) == "spectator"


def test_nobody_moves_before_the_friend_has_joined(visit):
    host = visit()
    tab = host.open(host.new_game(mode="friend"))
    assert (tab.frame["status"], tab.frame["seq"]) == ("waiting", 0)
    assert tab.refused_action("roll") == "waiting"
    assert tab.refused_command("join", "Me again") == "forbidden"


def test_nobody_moves_after_the_end(pair):
    _, mover, waiter = pair()
    play = any_backgammon_action(mover.frame)
    waiter.command("leave")
    assert mover.refused_action(play) == "finished"
    assert mover.refused_command("leave") == "finished"


def test_a_flood_is_refused_and_then_cut(pair):
    _, mover, _ = pair()
    with contextlib.suppress(ConnectionClosed):
        for _ in range(2000):
            mover.send(type="ack", frame=0)
    codes = []
    with pytest.raises(ConnectionClosed):
        for _ in range(2000):
            codes.append(mover.receive("error")["code"])
    assert set(codes) == {"rate"}


def test_a_flood_of_pings_is_cut(pair):
    _, mover, _ = pair()
    with pytest.raises(ConnectionClosed):
        for _ in range(2000):
            mover.connection.ping()
        mover.command("leave")


def test_an_unknown_game(visit):
    visitor = visit()
    assert visitor.connect("/games/nosuchgame/").receive("error")["code"] == "unknown_game"
    for path in ("", "steps", "export"):
        assert visitor.get(f"/games/nosuchgame/{path}").status == 404
    with pytest.raises(InvalidStatus):
        visitor.connect("/elsewhere/")


@pytest.mark.parametrize("query", ["start=-1", "count=2001", "start=x", f"start={10**30}"])
def test_bad_step_queries(visit, query):
    visitor = visit()
    answer = visitor.get(f"{visitor.new_game(mode='local')}steps?{query}")
    assert answer.status == 400
    assert query.partition("=")[0] in answer.json()["error"]
