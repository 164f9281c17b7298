"""Teachers' games on a real server, which is restarted with, without and with changed files."""

import json
import os
import subprocess

import pytest

from tests.conftest import stop
from tests.support.classroom import Host, Student, exported
from tests.support.client import Visitor
from tests.support.server import PLAYGROUND, ROOT, Server, free_port
from tests.support.teachers_games import LAMPS, PIG, THREE_IN_FIVE, write_game

A_WIN = ["(0, 0)", "(3, 0)", "(0, 1)", "(3, 1)", "(0, 2)"]
PAGE = {"Accept": "text/html"}
FOUR_IN_FIVE = THREE_IN_FIVE.replace("range(3)", "range(4)")
# No random game of the check at the start comes to this position.
FRAGILE = THREE_IN_FIVE.replace(
    "    def view(self, state):\n",
    "    def view(self, state):\n"
    "        1 / (state[0] != ((1, 2, 1, 2, 1), (2, 1, 0, 0, 0), (0,) * 5, (0,) * 5))\n",
)


class Site:
    def __init__(self, folder):
        self.server, self.visitors = Server(folder).skip_migrating(), []
        self._command = self.server.command

    def restart(self, **sources):
        if hasattr(self.server, "process"):
            self.server.kill()
        paths = [write_game(self.server.folder, *each) for each in sources.items()]
        self.server.command = [*self._command, *(f"--game={path}" for path in paths)]
        self.server.start()

    def visit(self):
        self.visitors.append(Visitor(self.server.url))
        return self.visitors[-1]


@pytest.fixture
def site(tmp_path):
    yield (site := Site(tmp_path))
    for visitor in site.visitors:
        visitor.close()
    stop(site.server)


def played(visitor, moves, **fields):
    tab = visitor.open(path := visitor.new_game("boards/three", mode="local", **fields))
    for action in moves:
        tab.act(action)
    return path, tab


def run(*arguments, **env):
    command = [*PLAYGROUND, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=os.environ | env, capture_output=True, text=True)


def test_a_faulty_file_stops_the_start_with_one_line(tmp_path):
    source = THREE_IN_FIVE.replace("class Game:", "class Game:\n    art = {'cell': '<g>'}")
    options = ["--no-browser", "--port", free_port(), "--game", write_game(tmp_path, "my", source)]
    ended = run(*options, PLAYGROUND_DATA_DIR=str(tmp_path / "data"))
    assert (ended.returncode, ended.stderr.count("\n")) == (2, 1)
    assert 'my.py: GAME.art["cell"] is no well-formed SVG' in ended.stderr


def test_games_with_chance_with_one_seat_and_with_a_fault(site, tmp_path):
    site.restart(three=FRAGILE, pig=PIG, lamps=LAMPS)
    ada = site.visit()
    moves = ["(0, 0)", "(0, 1)", "(0, 2)", "(0, 3)", "(0, 4)", "(1, 0)"]
    path, tab = played(ada, moves, clock_minutes=5)
    tab.send(type="act", seq=6, action="(1, 1)")
    lines = (tmp_path / "three.py").read_text().splitlines()
    [line] = [number for number, text in enumerate(lines, start=1) if "1 / (" in text]
    assert f"three.py, line {line}: ZeroDivisionError" in tab.receive("error")["message"]
    assert (tab.frame["seq"], tab.frame["paused"]) == (6, "rules")
    assert tab.frame["clock"]["running"] is None
    assert tab.act("(3, 3)")["paused"] is None

    tab = ada.open(path := ada.new_game("boards/pig", mode="watch", second_level="beginner"))
    tab.command("pace", 0)
    tab.until(lambda frame: frame["status"] == "finished")
    (record := tmp_path / "pig.json").write_bytes(ada.get(path + "export").body)
    assert any(actor == -1 for actor, _action in json.loads(record.read_text())["log"])
    assert run("verify", record, "--game", tmp_path / "pig.py").returncode == 0

    tab = ada.open(ada.new_game("boards/lamps", mode="solo"))
    for _ in range(6):
        tab.act("wait")
    assert tab.frame["outcome"] == {"scores": [3], "winner": None}

    host = Host(site.visit())
    student = Student(site.visit(), host, "Bo")
    assert host.visitor.get(host.path + "plan/tournament/lamps").status == 400
    host.start("poll", "three", set="typed", typed="(0, 0) (3, 0) (0, 1) (2, 4)")
    question = student.activity(lambda activity: activity["question"])["question"]
    assert question["view"]["cells"][:3] == ["1", "1", "."]
    student.tab.command("vote", {"question": 0, "action": "(0, 2)"})
    host.command("reveal")
    assert host.table(lambda rows: rows["Bo"]["cells"][0] == 1)


def test_stored_games_and_a_tournament_wait_for_their_file(site):
    site.restart(three=THREE_IN_FIVE)
    ada, host = site.visit(), Host(site.visit())
    (finished, _tab), (begun, _tab) = played(ada, A_WIN), played(ada, A_WIN[:2])
    students = [Student(site.visit(), host, name) for name in ("Bo", "Cy")]
    host.start("tournament", "three")
    tabs = sorted(map(Student.open_game, students), key=lambda tab: tab.you["seats"])
    tabs[0].act(A_WIN[0])
    record = ada.get(finished + "export").body
    rows = "SELECT id, seq, status, forfeit, digest FROM live_game ORDER BY id"
    stored = site.server.run_sql(rows)

    for sources, reason in [({}, "started without"), ({"three": FOUR_IN_FIVE}, "have changed")]:
        site.restart(**sources)
        for visitor, path in [(ada, finished), (ada, begun), (tabs[0].visitor, students[0].game)]:
            page = visitor.get(path, headers=PAGE)
            assert (page.status, reason in page.text) == (409, True)
        assert {ada.get(finished + part).status for part in ("export", "steps")} == {409}
        assert ada.connect(begun).receive("error")["code"] == "unavailable"
        assert "Player 1 won" in ada.get("/games/").text
        pages = ["/", *(host.path + each for each in ("host/", "results", "results.csv"))]
        assert {host.visitor.get(page).status for page in pages} == {200}
        assert reason in host.connect()["activity"]["headline"]
        assert host.tab.refused_command("next") == "unavailable"
        assert site.server.run_sql(rows) == stored

    site.restart(three=THREE_IN_FIVE.replace("class Game:", "class Game:\n    summary = 'New.'"))
    assert ada.get(finished + "export").body == record
    assert ada.open(begun).act(A_WIN[2])["seq"] == 3
    host.connect()
    tabs = [tab.visitor.open(students[0].game) for tab in tabs]
    for seq, action in enumerate(A_WIN[1:], start=1):
        tabs[seq % 2].until(lambda frame, seq=seq: frame["seq"] == seq)
        tabs[seq % 2].act(action)
    host.table(lambda rows: sorted(row["cells"][0] for row in rows.values()) == [0, 1])
    for student in students:
        student.connect()
    host.start("tournament", "three")
    gradebook = exported(host)
    assert len(gradebook) == 4

    site.restart()
    host.connect()
    assert exported(host) == [row | {"Game": "three"} for row in gradebook]
    host.end()
    assert [row["cells"][0] for row in host.table().values()] == [0, 0]
    assert host.start("free", "tic-tac-toe")["game"] == "tic-tac-toe"


def test_a_packages_game_is_served_with_a_clock_and_a_rematch(site, tmp_path):
    (record := tmp_path / "mine-1.dist-info").mkdir()
    (record / "METADATA").write_text("Name: mine\nVersion: 1\n")
    (record / "entry_points.txt").write_text("[playground.games]\nthree = mine:GAME\n")
    write_game(tmp_path, "mine", THREE_IN_FIVE)
    site.server.env["PYTHONPATH"] = os.pathsep.join([str(tmp_path), str(ROOT)])
    site.restart()
    ada = site.visit()
    _path, tab = played(ada, A_WIN, clock_minutes=1)
    assert tab.frame["outcome"]["winner"] == 0
    tab.command("rematch")
    again = ada.open(tab.until(lambda frame: frame["rematch"])["rematch"])
    assert again.act(A_WIN[0])["clock"]["running"] == 1
