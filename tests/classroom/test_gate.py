"""While a ranked activity runs, no agent reaches a student of its room."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from playground.classroom.models import Activity
from playground.classroom.restrictions import Restriction
from playground.server import gate
from tests.support.bots import Editor, SocketBot, await_bots, editor_path
from tests.support.classroom import Host, Student
from tests.support.roles import id_in, opening, read, request
from tests.support.routes import every_path, every_socket

PAGE = {"Accept": "text/html"}
OPEN = {
    *("/", "/healthz", "/readyz", "/metrics", "/legal/", "/privacy/", "/host-key/", "/games/"),
    *("/play/", "/help/", "/help/1/", "/help/images/1"),
    *("/jsi18n.js", "/language/1/", "/jobs/1/", "/jobs/1/cancel"),
    *("/join", "/join/", "/join/1", "/class/lessons"),
    *("/class/1/", "/class/1/results", "/class/1/season/1"),
    *("/pacman/scores", "/pacman/1/mazes.json", "/pacman/1/maze.txt", "/pacman/1/scores.json"),
    "/boards/2048/look",
    *("/stepper/", "/stepper/trace"),
    *("/bots/", "/bots/relay.py", "/bots/enter", "/bots/seat/1", "/bots/practice/1"),
    *("/bots/challenged/1", "/bots/local"),
    *("/bots/worker/1.js", "/bots/ace/1/1", "/bots/pyodide/1/1"),
    *(
        f"/bots/{room}2048/{name}"
        for room in ("", "room/1/")
        for name in ("save", "history", "versions/1")
    ),
    *(f"/exercises/1/{name}" for name in ("", "save", "history", "versions/1")),
    *(f"/exercises/1/{name}" for name in ("hint", "cases", "check")),
    *(f"/assignments/1/solve/1/{name}" for name in ("", "save", "history", "versions/1")),
    *(f"/assignments/1/solve/1/{name}" for name in ("hint", "cases", "check")),
    "/assignments/1/mine",
}
"""Add a route only if it can give no agent's move, value or thought."""


def is_barred(visitor, path, method="GET"):
    answer = request(visitor, method, path)
    return answer.status == 403 and b'"code": "ranked"' in answer.body


def last_words(tab):
    """All that comes until the server closes the socket."""
    heard = []
    with pytest.raises(ConnectionClosed):
        for _ in range(10_000):
            heard.append(read(tab))
    return heard


def against_an_agent(visitor):
    return visitor.new_game("boards/othello", mode="agent")


def turn_back(server, host, **span):
    """As if the host had last done anything so long ago."""
    then = (datetime.now(UTC) - timedelta(**span)).strftime("%Y-%m-%d %H:%M:%S")
    room = id_in(host.path)
    server.run_sql("UPDATE classroom_room SET host_active = ? WHERE id = ?", then, room)
    server.run_sql("UPDATE classroom_activity SET started = ? WHERE room_id = ?", then, room)


def test_an_entrant_is_refused_on_every_route_that_is_not_declared_harmless(host, join):
    ada = join("Ada")
    host.start("same", "2048")
    ada.game_path()
    ada.visitor.headers["Via"] = "a proxy"  # Should the gate fail, no post gets a host's rights.
    for method in ("GET", "POST"):
        passed = {path for _name, path in every_path() if not is_barred(ada.visitor, path, method)}
        assert passed == OPEN
    assert ada.visitor.get(editor_path(host, "pacman")).status == 200
    host.end()
    assert not any(is_barred(ada.visitor, path) for _name, path in every_path())


def test_an_entrant_is_refused_on_every_socket_but_the_rooms_own(host, join):
    ada = join("Ada")
    editor = Editor(ada.visitor, "/bots/backgammon/")
    editor.save("")
    things = {
        "game_id": id_in(against_an_agent(ada.visitor)),
        "show_id": id_in(ada.visitor.new_show("random")),
        "room_id": id_in(host.path),
        "token": editor.post("practise", source=1, options={}).json()["token"],
    }
    host.start("same", "2048")
    ada.game_path()
    codes = {name: opening(ada.visitor.connect(path)) for name, path in every_socket(**things)}
    assert codes.pop("classroom.consumers.StudentConsumer") is None
    assert set(codes.values()) == {"ranked"}


def test_the_gates_table_names_only_what_exists_and_opens_nothing_wholesale():
    names = [name for name, _path in every_path() + every_socket()]
    total = Restriction(Activity(game="hex", options={"players": "bots"}), is_total=True)
    for key, rule in gate.RULES.items():
        if key.endswith("."):
            assert any(name.startswith(key) for name in names), key
            assert not rule(gate.Visit("ada", {}), total), key
        else:
            assert key in names
    assert gate.rule_for(is_barred) is gate.closed


def test_it_holds_for_whoever_is_absent_waits_or_has_left(visit, host, join):
    absent, leaver, present = join("Ada"), join("Bob"), join("Cy")
    absent.tab.connection.close()
    leaver.tab.command("leave")
    host.command("lock", True)
    waiting = join("Di")
    host.start("poll", "2048")
    for student in (absent, leaver, present, waiting):
        assert is_barred(student.visitor, "/2048/advice")
    assert not is_barred(host.visitor, "/2048/advice")
    assert visit().get("/2048/advice").status == 200


def test_sockets_that_were_open_before_the_start_are_closed(visit, host, join):
    ada, _bob, friend = join("Ada"), join("Bob"), visit()
    own, theirs = against_an_agent(ada.visitor), against_an_agent(friend)
    watched = [
        own,
        theirs,
        ada.visitor.new_show("random"),
        friend.new_game("pacman", agent="random"),
    ]
    tabs, friends_tab = list(map(ada.visitor.open, watched)), friend.open(theirs)
    host.start("tournament", "othello")
    for tab in tabs:
        assert last_words(tab)[-1]["code"] == "ranked"
    for path in (own, theirs):
        assert all(is_barred(ada.visitor, path + each) for each in ("", "steps", "export"))
    assert friends_tab.command("claim")
    assert ada.open_game().frame["sealed"]


def test_a_socket_is_closed_when_its_visitor_joins_later(visit, host, join):
    join("Ada")
    host.start("same", "2048")
    late = visit()
    tab = late.open(against_an_agent(late))
    Student(late, host, "Bob")
    assert last_words(tab)[-1]["code"] == "ranked"


def test_the_refusal_names_the_activity_and_leads_back_to_it(host, join):
    ada = join("Ada")
    host.start("same", "2048", title="Friday’s race")
    page = ada.visitor.get("/coach/", headers=PAGE)
    assert page.status == 403
    assert "when “Friday’s race” has ended" in page.text
    assert f'href="{host.path}">Back to the activity' in page.text


def test_a_student_cannot_ask_through_a_room_of_their_own(host, join):
    ada = join("Ada")
    own = Host(ada.visitor)
    host.start("same", "2048")
    assert last_words(own.tab)[-1]["code"] == "ranked"
    assert is_barred(ada.visitor, own.path + "plan/poll/2048")


def test_a_host_who_has_tried_a_seat_goes_on_hosting(host):
    Student(host.visitor, host, "Teacher")
    host.start("same", "2048")
    assert host.visitor.get(host.path + "host/").status == 200
    assert host.end()


def test_a_shootout_leaves_the_editor_and_practice_without_an_agent_open(visit, host, join):
    ada = join("Ada")
    host.start("shootout", "2048")
    editor = Editor(ada.visitor, editor_path(host))
    bot = SocketBot(visit(), editor.practice_link(size=3))
    assert bot.play()
    assert ada.visitor.get(bot.start["url"]).status == 200
    assert ada.visitor.get(editor.path + "bot.zip").status == 200
    replay = ada.visitor.open(bot.start["url"])
    assert replay.refusal(type="hint", seq=2) == "ranked"

    link = Editor(ada.visitor, editor_path(host, "backgammon")).practice_link()
    asked = json.dumps({"version": 1, "link": link}).encode()
    token = visit().get("/bots/enter", data=asked).json()["token"]
    assert opening(visit().connect(f"/bots/{token}/?version=1", origin=None)) == "ranked"


def test_a_season_closes_only_its_game_and_only_during_a_run(visit, host, join):
    ada = join("Ada")
    season = host.submit_plan("season", "2048", games=2, size=3).url.removeprefix(host.visitor.url)
    ada.visitor.post(season, {"do": "found", "name": "Owls"})
    assert not is_barred(ada.visitor, "/2048/advice")
    editor = Editor(ada.visitor, editor_path(host))
    bot = SocketBot(visit(), editor.config["seat"]["link"])
    await_bots(host, 1)
    ada.visitor.post(season, {"do": "start"})
    assert bot.next()["type"] == "turn"

    for path in ("/2048/advice", "/2048/watch", "/2048/new"):
        assert is_barred(ada.visitor, path)
    assert f'href="{season}"' in ada.visitor.get("/2048/advice", headers=PAGE).text
    lab = f"/lab{host.path}"
    for path in (lab, "/coach/", editor.path, season, against_an_agent(ada.visitor)):
        assert ada.visitor.get(path).status == 200
    host.start("free", "2048")
    tab = ada.open_game()
    assert tab.refusal(type="hint", seq=tab.frame["seq"]) == "ranked"
    assert tab.refused_command("stand_in", "default") == "ranked"


def test_a_forgotten_activity_closes_only_its_game(server, host, join):
    ada = join("Ada")
    host.start("same", "2048")
    ada.game_path()
    turn_back(server, host, days=7)
    assert is_barred(ada.visitor, "/2048/advice")
    assert not is_barred(ada.visitor, "/coach/")


def test_the_next_lesson_in_another_room_works(server, visit, host, join):
    ada = join("Ada")
    host.start("same", "2048")
    ada.game_path()
    turn_back(server, host, minutes=20)
    assert is_barred(ada.visitor, "/coach/")
    other = Host(visit())
    again = Student(ada.visitor, other, "Ada")
    other.start("free", "backgammon")
    assert again.open_game().frame["hints"]
    assert is_barred(ada.visitor, "/2048/advice")
