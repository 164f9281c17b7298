"""No sequence of messages breaks a socket, and what is refused changes nothing.

PLAYGROUND_FUZZ_EXAMPLES sets how many sequences each socket gets.
"""

import contextlib
import itertools
import json
import os

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosedOK

from playground.common.nesting import MAX_NESTING
from tests.support.bots import SocketBot, first_action
from tests.support.classroom import Host, Student
from tests.support.client import Visitor, any_backgammon_action
from tests.support.roles import exchange, opening, read, request

_keys = itertools.count()

fuzzing = settings(
    max_examples=int(os.environ.get("PLAYGROUND_FUZZ_EXAMPLES", "4")),
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)

ODD = [None, True, 0, -1, 0.5, 2**31, 2**63, 10**30, 1e308, "", "\0", "\ud800", "nan", "é" * 300]
scalars = st.sampled_from(ODD) | st.integers(0, 3) | st.floats() | st.text(max_size=6)
values = (
    scalars
    | st.lists(scalars, max_size=2)
    | st.dictionaries(st.text(max_size=3), scalars, max_size=2)
)
junk = (
    st.binary(max_size=8)
    | st.text(max_size=12)
    | values.map(json.dumps)
    | st.sampled_from([MAX_NESTING + 1, 2000, 5000]).map(lambda depth: "[" * depth + "]" * depth)
)


def commands(**usual):
    return [
        {"type": "command", "key": f"fuzz-{next(_keys)}", "name": name, "value": value}
        for name, value in usual.items()
    ]


def spoiled(data, message):
    """With one field, at any depth, replaced, added or left out."""
    name = data.draw(st.sampled_from([*reversed(message), "more"]))
    if isinstance(message.get(name), dict) and data.draw(st.booleans()):
        return message | {name: spoiled(data, message[name])}
    if data.draw(st.integers(0, 9)) == 9:
        return {key: value for key, value in message.items() if key != name}
    return message | {name: data.draw(values)}


def converse(data, tab, usual, length=25):
    """Yields each message that was sent, all that came back, and whether it was refused."""
    sent = {"type": "ack", "frame": 0}
    for _ in range(length):
        valid = st.sampled_from([*usual(), {"type": "ack", "frame": 1}])
        match data.draw(st.sampled_from(["spoiled"] * 5 + ["valid"] * 3 + ["again", "junk"])):
            case "spoiled":
                sent = spoiled(data, data.draw(valid))
            case "valid":
                sent = data.draw(valid)
            case "junk":
                sent = data.draw(junk)
        if tab.frame:
            tab.send(type="ack", frame=tab.frame["frame"])
        heard = exchange(tab, sent)
        # A hint is answered out of turn, and its refusal must not pass for the next message's.
        is_hint = isinstance(sent, dict) and sent.get("type") == "hint"
        while is_hint and not {"hint", "error"} & {each["type"] for each in heard}:
            heard.append(read(tab))
        errors = [each for each in heard if each["type"] == "error"]
        assert all(each["message"] for each in errors)
        assert not {"internal", "storage"} & {each["code"] for each in errors}, (sent, errors)
        is_done = any(each["type"] == "done" for each in heard)
        yield sent if isinstance(sent, dict) else {}, heard, bool(errors) and not is_done


def opened(visitor, path):
    tab = visitor.connect(path)
    assert opening(tab) is None
    return tab


def stored_steps(visitor, game):
    return request(visitor, "GET", game + "steps", {"count": 0}).json()["seq"]


@pytest.mark.parametrize("kind", ["2048", "backgammon", "boards/hex"])
@fuzzing
@given(data=st.data())
def test_a_game_grows_only_by_the_turns_that_it_takes(server, kind, data):
    with contextlib.closing(Visitor(server.url)) as visitor:
        game = visitor.new_game(kind, mode="local")
        tab = opened(visitor, game)

        def usual():
            seq, legal = tab.frame["seq"], tab.frame["legal"] or {}
            if "steps" in legal:
                legal = {"actions": [any_backgammon_action(tab.frame)]}
            actions = [*legal.get("actions", [])[:3], "undo", "resign 1"]
            return [
                *({"type": "act", "seq": seq, "action": action} for action in actions),
                {"type": "hint", "seq": seq + 1},
                *commands(join="Eve", claim=None, allow_hints=True, pace=1, stand_in=None),
                *commands(pause=None, step=None, resume=None, rematch=None, leave=None),
            ]

        seq = tab.frame["seq"]
        for sent, _heard, is_refused in converse(data, tab, usual):
            assert (tab.frame["seq"] > seq) == (sent.get("type") == "act" and not is_refused), sent
            seq = tab.frame["seq"]
        assert stored_steps(visitor, game) == seq


@pytest.mark.parametrize("agent", ["", "mcts"])
@fuzzing
@given(data=st.data())
def test_a_paused_game_of_pacman_moves_only_when_it_is_told_to(server, agent, data):
    with contextlib.closing(Visitor(server.url)) as visitor:
        game = visitor.new_game("pacman", agent=agent)
        tab = opened(visitor, game.replace("games", "pacman"))

        def pause():
            exchange(tab, commands(pause=None)[0])
            return stored_steps(visitor, game)

        def usual():
            moment = {"epoch": tab.frame["epoch"], "tick": 0}
            return [
                {"type": "steer", **moment, "number": next(_keys), "direction": "W"},
                {"type": "seen", **moment},
                *commands(tune={"milliseconds": 0.1, "exploration": 1, "depth": 2}, pace=0.5),
                *commands(explain="next", stage=1, name="Eve", claim=None, step=None),
                *commands(pause=None, resume=None, leave=None),
            ]

        ticks = pause()
        for sent, _heard, is_refused in converse(data, tab, usual):
            if sent.get("name") in ("resume", "step") and not is_refused:
                ticks = pause()
        assert stored_steps(visitor, game) == ticks


@fuzzing
@given(data=st.data())
def test_a_show_takes_each_command_once_or_refuses_it(server, data):
    with contextlib.closing(Visitor(server.url)) as visitor:
        tab, taken = opened(visitor, visitor.new_show("random", size=3)), set()

        def usual():
            return commands(pace=1, restarts=False, pause=None, step=None, resume=None, skip=None)

        for sent, heard, is_refused in converse(data, tab, usual):
            done = {each["key"] for each in heard if each["type"] == "done"}
            assert done or is_refused or sent["type"] == "ack"
            assert not done & taken
            taken |= done


@pytest.mark.parametrize(
    ("name", "game"), [("poll", "2048"), ("shootout", "2048"), ("tournament", "hex")]
)
@settings(fuzzing, max_examples=fuzzing.max_examples // 2)
@given(data=st.data())
def test_a_refused_command_leaves_a_room_as_it_was(server, name, game, data):
    with contextlib.ExitStack() as stack:
        visitors = [stack.enter_context(contextlib.closing(Visitor(server.url))) for _ in range(3)]
        host = Host(visitors[0])
        ada, bo = (Student(visitor, host, "Ada", namesake="") for visitor in visitors[1:])
        host.tab.until(lambda frame: [each["present"] for each in frame["students"]] == [True] * 2)
        tiles = host.start(name, game)["tiles"]
        bout, entrant = (tiles[0]["bout"], tiles[0]["players"][0]["entrant"]) if tiles else (0, 0)

        def of_students():
            return commands(vote={"question": 0, "action": "W"}, again=None, end=None)

        def of_hosts():
            return [
                *commands(rename={"student": ada.me["id"], "name": "Eve"}, title="Class 9"),
                *commands(void={"voided": True, "entrant": entrant, "bout": bout}, take=bout),
                *commands(award={"bout": bout, "entrant": entrant}, enlarge={"bout": bout}),
                *commands(start={"format": "free", "game": "2048", "plan": None}, boards=True),
                *commands(**dict.fromkeys(["admit", "free", "remove", "ban"], bo.me["id"])),
                *commands(**dict.fromkeys(["lock", "pause", "generate_names"], True)),
                *commands(**dict.fromkeys(["next", "stop", "reveal", "end", "clear"])),
            ]

        def room():
            exchange(host.tab, commands(admit=0)[0])  # It admits nobody, and brings a frame.
            frame = host.tab.frame
            seats = [(each["name"], each["standing"], each["code"]) for each in frame["students"]]
            return frame["room"], seats

        before = room()
        list(converse(data, ada.tab, of_students, length=10))
        assert room() == before
        for sent, _heard, is_refused in converse(data, host.tab, of_hosts):
            # An activity that closes in its own time also ends a pause.
            before, was = room(), before
            assert not is_refused or (before[1], before[0]["title"]) == (was[1], was[0]["title"]), (
                sent
            )


@pytest.mark.parametrize("game", ["2048", "backgammon", "pacman"])
@settings(fuzzing, max_examples=fuzzing.max_examples // 2)
@given(data=st.data())
def test_a_bot_moves_only_by_answering_its_turn(server, game, data):
    with contextlib.closing(Visitor(server.url)) as visitor:
        visitor.get("/2048/new")
        draft = {"text": "", "language": "python", "revision": 0}
        request(visitor, "POST", f"/bots/{game}/save", json.dumps(draft).encode())
        bot = SocketBot(visitor, visitor.get(f"/bots/{game}/history").json()["link"], game=game)
        turn = bot.next()

        def usual():
            answer = {"type": "answer", "turn": turn["turn"], "failure": None, "seconds": 0}
            return [answer | {"action": first_action(turn["line"])}]

        # The server closes the socket once faults have ended the game.
        with contextlib.suppress(ConnectionClosedOK):
            for sent, heard, is_refused in converse(data, bot.tab, usual, length=15):
                news = [each for each in heard if each["type"] in ("turn", "end")]
                if is_refused or (sent["type"], sent.get("turn")) != ("answer", turn["turn"]):
                    assert not news, sent
                elif (turn := news[0] if news else bot.next())["type"] == "end":
                    break
