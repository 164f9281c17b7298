"""Every socket, message and command, in every role. A new one needs a row here."""

import ast
import itertools
import re
import time
from typing import NamedTuple

import msgspec

from playground.server.sockets import ROUTES
from tests.support.bots import apply
from tests.support.roles import ROLES, exchange, id_in, opening, read
from tests.support.server import ROOT

_keys = itertools.count()


class Row(NamedTuple):
    """Each role's answer is `done`, `hint`, an error's code, or None for silence."""

    message: dict
    others: str | None
    answers: dict


def send(message, others, **answers):
    return Row(message, others, answers)


def command(name, value, others, **answers):
    return Row({"type": "command", "name": name, "value": value}, others, answers)


class Socket(NamedTuple):
    """`closed` gives the code for each role that is not let in."""

    path: str
    sources: list[str]
    closed: dict
    rows: list[Row]


def all_but(*admitted, code):
    return {role: code for role in ROLES if role not in admitted}


RANKED = {"entrant": "ranked"}
ACK = send({"type": "ack", "frame": 0}, None)
STEER = {"type": "steer", "epoch": 0, "number": 1, "tick": 0, "direction": "W"}
GAME = ["live/session.py", "live/turns/commands.py", "live/turns/session.py"]
FORMATS = [
    f"classroom/formats/{name}" for name in ("free.py", "poll.py", "shootout.py", "tournament.py")
]
OF_THE_HOST = {
    "title": ("Class 9", "done"),
    "lock": (True, "done"),
    "generate_names": (False, "done"),
    "pause": (False, "done"),
    "rename": ({"student": "{student}", "name": "Ada L."}, "done"),
    "start": ({"format": "free", "game": "2048"}, "done"),
    "boards": (True, "done"),
    "enlarge": (None, "done"),
    "take": (0, "invalid"),
    "void": ({"voided": True, "entrant": 0}, "invalid"),
    # Other formats have these.
    "next": (None, "malformed"),
    "stop": (None, "malformed"),
    "reveal": (None, "malformed"),
    "skip": (None, "malformed"),
    "back": (None, "malformed"),
    "pick": (0, "malformed"),
    "award": ({"bout": 0, "entrant": 0}, "malformed"),
    "admit": (0, "done"),
    "free": (0, "invalid"),
    "remove": (0, "invalid"),
    "ban": (0, "invalid"),
    "undo": (0, "invalid"),
    "erase": (0, "invalid"),
    "unpick": (0, "invalid"),
    "merge": ({"student": 0, "into": 0}, "invalid"),
    "resume": (None, "done"),
    "standings": (False, "done"),
    "feature": (0, "invalid"),
    "count_down": (None, "stale"),
    "begin": (None, "stale"),
    "cancel": (None, "done"),
    "clear": (None, "done"),
}

# In order. The host has started all but the sealed game.
TABLE = [
    Socket(
        "/games/{solo}/",
        GAME,
        RANKED,
        [
            ACK,
            send({"type": "hint", "seq": 2}, "hint"),
            send({"type": "act", "seq": 2, "action": "nowhere"}, "spectator", host="malformed"),
            command("join", "Eve", "forbidden"),
            command("cancel", None, "spectator", host="forbidden"),
            command("claim", None, "spectator", host="done"),
            command("allow_hints", True, "spectator", host="done"),
            command("pace", 10, "spectator", host="done"),
            command("stand_in", "random", "spectator", host="done"),
            command("pause", None, "spectator", host="done"),
            command("step", None, "spectator", host="done"),
            command("resume", None, "spectator", host="done"),
            command("leave", None, "spectator", host="done"),
            command("rematch", None, "spectator", host="done"),
        ],
    ),
    Socket(
        "/games/{sealed}/",
        [],
        all_but("entrant", code="sealed"),
        [
            send({"type": "hint", "seq": 2}, "ranked"),
            command("stand_in", "random", "ranked"),
            *(command(name, 1, "ranked") for name in ("pace", "pause", "step", "allow_hints")),
            *(command(name, None, "forbidden") for name in ("join", "rematch")),
            *(command(name, None, "done") for name in ("claim", "resume")),
        ],
    ),
    Socket(
        "/pacman/{by_hand}/",
        [],
        RANKED,
        [
            send(STEER, "spectator", host=None),
            *(command(name, None, "spectator", host="done") for name in ("claim", "pause")),
            command("name", "Eve", "spectator", host="done"),
            command("leave", None, "spectator", host="done"),
        ],
    ),
    Socket(
        "/pacman/{by_search}/",
        ["play/pacman/session.py"],
        RANKED,
        [
            ACK,
            send({"type": "seen", "epoch": 0, "tick": 0}, None),
            send(STEER, "spectator"),
            command("pause", None, "spectator", host="done"),
            command("claim", None, "spectator", host="done"),
            command("name", "Eve", "spectator", host="forbidden"),
            command("tune", {"milliseconds": 0.1}, "spectator", host="done"),
            command("step", None, "spectator", host="done"),
            command("explain", None, "spectator", host="done"),
            command("stage", 0, "spectator", host="done"),
            command("pace", 1, "spectator", host="done"),
            command("resume", None, "spectator", host="done"),
            command("leave", None, "spectator", host="done"),
        ],
    ),
    Socket(
        "/2048/watch/{show}/",
        ["play/twenty48/shows/session.py"],
        RANKED,
        [
            ACK,
            command("pace", 10, "spectator", host="done"),
            command("restarts", False, "spectator", host="done"),
            command("thinking", "1ply", "spectator", host="done"),
            command("endgame", 16384, "spectator", host="illegal"),
            command("take_over", None, "spectator", host="done"),
            command("slide", "N", "spectator", host="done"),
            *(
                command(name, None, "spectator", host="done")
                for name in ("resume", "pause", "step", "skip")
            ),
        ],
    ),
    Socket(
        "/class/{room}/host/",
        ["classroom/commands.py", "classroom/session/room.py", "classroom/consumers.py", *FORMATS],
        all_but("host", code="not_host") | RANKED,
        [
            ACK,
            command("ping", None, "done"),
            *(command(name, value, answer) for name, (value, answer) in OF_THE_HOST.items()),
            *(command(name, None, "malformed") for name in ("again", "vote", "leave")),
        ],
    ),
    Socket(
        "/class/{room}/",
        [],
        all_but("student", "spectator", code="no_seat"),
        [
            ACK,
            command("ping", None, "done"),
            *(
                command(name, value, "forbidden", student="malformed")
                for name, (value, _answer) in OF_THE_HOST.items()
            ),
        ],
    ),
    Socket(
        "/class/{room}/host/",
        ["classroom/commands.py"],
        all_but("host", code="not_host") | RANKED,
        [command("end", None, "done")],
    ),
    Socket(
        "/class/{other_room}/",
        [],
        all_but("entrant", code="no_seat"),
        [
            command("leave", None, "forbidden"),
            *(command(name, None, "malformed") for name in ("again", "vote", "end")),
        ],
    ),
    # A token opens it, and no cookie does.
    Socket("/bots/wrong/?version=1&game=2048", [], all_but(code="no_seat"), []),
    Socket(
        "/bots/{token}/?version=1&game=2048",
        [],
        {},
        [
            ACK,
            send({"type": "answer", "turn": 0}, None),
            command("end", None, "malformed"),
        ],
    ),
]


def commands_in(source):
    """The names that a module compares with `name`, lists in `_COMMANDS` or offers as an Action."""
    for node in ast.walk(ast.parse((ROOT / "playground" / source).read_text("utf-8"))):
        match node:
            case ast.Compare(ast.Name("name") | ast.Attribute(attr="name"), _, named):
                pass
            case ast.Match(ast.Name("name"), cases):
                named = [case.pattern for case in cases]
            case ast.Assign([ast.Name("_COMMANDS")], ast.Dict(named)):
                pass
            case ast.Call(ast.Name("Action"), [first, *_]):
                named = [first]
            case _:
                named = []
        parts = itertools.chain.from_iterable(map(ast.walk, named))
        yield from (part.value for part in parts if isinstance(part, ast.Constant))


def consumer_of(socket):
    path = "ws" + re.sub(r"{\w+}", "1", socket.path).partition("?")[0]
    return next(route.serves for route in ROUTES if re.search(route.pattern, path))


def test_every_socket_message_and_command_has_a_row():
    assert len(set(map(consumer_of, TABLE))) == len(ROUTES)
    for socket in TABLE:
        consumer = consumer_of(socket)
        tried = [
            row.message for each in TABLE if consumer_of(each) is consumer for row in each.rows
        ]
        kinds = {each.tag for each in msgspec.inspect.type_info(consumer.decoder.type).types}
        assert kinds <= {message["type"] for message in tried}
        for source in socket.sources:
            assert set(commands_in(source)) <= {message.get("name") for message in tried}, source
    formats = (ROOT / "playground/classroom/formats").glob("*.py")
    commanding = {
        each.name for each in formats if re.search(r"def \w+_command\(", each.read_text("utf-8"))
    }
    assert commanding == {"base.py", *(source.rpartition("/")[2] for source in FORMATS)}


def answer_to(tab, message):
    """The table has more commands than a student may send at once."""
    for _attempt in range(5):
        if (answer := first_answer_to(tab, message)) != "rate":
            break
        time.sleep(0.5)
    return answer


def first_answer_to(tab, message):
    keyed = message | {"key": f"role-{next(_keys)}"} if message["type"] == "command" else message
    heard = exchange(tab, keyed)
    while True:
        answers = [each for each in heard if each["type"] in ("done", "error", "hint")]
        if answers or message["type"] != "hint":
            return answers[0].get("code", answers[0]["type"]) if answers else None
        heard.append(read(tab))


def test_each_role_gets_its_own_and_no_more(cast):
    owner, faults = cast["host"], []
    things = {
        "solo": id_in(owner.new_game("2048")),
        "sealed": id_in(cast.sealed),
        "by_hand": id_in(owner.new_game("pacman")),
        "by_search": id_in(owner.new_game("pacman", agent="mcts")),
        "show": id_in(owner.new_show("random")),
        "room": id_in(cast.host.path),
        "other_room": id_in(cast.other.path),
        "token": apply(owner, cast.host.path, name="Bot").json()["token"],
    }
    renaming = OF_THE_HOST["rename"][0]
    for socket in TABLE:
        # The host goes last, which shows that the refused changed nothing.
        for role in ROLES:
            tab = cast[role].connect(socket.path.format(**things))
            if (code := opening(tab)) != socket.closed.get(role):
                faults.append(f"{socket.path} met the {role} with {code}")
            for message, others, answers in [] if code else socket.rows:
                if message.get("value") is renaming:
                    message = message | {"value": renaming | {"student": cast.student.me["id"]}}
                if (answer := answer_to(tab, message)) != answers.get(role, others):
                    faults.append(f"{socket.path} gave the {role} {answer} for {message}")
            tab.connection.close()
    assert not faults, "\n".join(faults)
