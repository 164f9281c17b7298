"""A class of 40 under macOS's limit on open files, from the class list to the export."""

import html
import re
import sys
from collections import Counter

import pytest

from tests.support.classroom import Host, Student, exported, slide

pytestmark = pytest.mark.one_process

GIVEN = ["Jörg", "Ayşe", "Lena", "Noël", "Finn", "Zoë", "Mats", "Ida"]
SURNAMES = ["Müßig", "Öztürk", "van der Berg", "Koch-Weiß", "Nguyen"]
CLASS = [(given, surname) for given in GIVEN for surname in SURNAMES]
ABSENT = ("Theo", "Zuhause")
LIMITED = [sys.executable, "-m", "playground.bench.limited", "macos"]


def add_webuntis_list(host):
    rows = [f"{last[:6]}{first[:3]}\t{last}\t{first}\t9b" for first, last in [*CLASS, ABSENT]]
    text = "\r\n".join(["name\tlongName\tforeName\tklasse.name", *rows])
    preview = host.visitor.post(host.path + "roster", {"names": text}).text
    names = [" ".join(each) for each in [*CLASS, ABSENT]]
    assert [name for name in names if name not in html.unescape(preview)] == []
    host.add_names(*names)


def play(tabs, moves):
    """In one game of Othello, each takes the first move that it may."""
    for _ in range(moves):
        seq = max(tab.frame["seq"] for tab in tabs)
        frames = [tab.until(lambda frame, seq=seq: frame["seq"] >= seq) for tab in tabs]
        if frames[0]["status"] == "finished":
            break
        mover = tabs[frames[0]["actor"]]
        mover.act(mover.frame["legal"]["actions"][0])
    return max((tab.frame for tab in tabs), key=lambda frame: frame["seq"])


def open_matches(students):
    """Each game's two tabs, in the order of their seats."""
    matches = {}
    for name, student in students.items():
        tab = student.open_game(after=student.game)
        seat = [player["name"] for player in tab.frame["players"]].index(name)
        matches.setdefault(student.game, [None, None])[seat] = tab
    return list(matches.values())


def finish(matches, points):
    for tabs in matches:
        frame = play(tabs, 80)
        winner = frame["outcome"]["winner"]
        for seat, player in enumerate(frame["players"]):
            points[player["name"]] += 0.5 if winner is None else seat == winner


def test_a_lesson_through_a_restart_is_exported_rightly(start_server, visit):
    server = start_server(command=[*LIMITED, "--no-browser", "--port", "{port}"])
    host = Host(visit(server))
    add_webuntis_list(host)
    offered = re.findall(r'value="(\d+)"><bdi>([^<]+)', visit(server).get(host.path).text)
    students = {
        name: Student(visit(server), host, student=seat)
        for seat, name in offered
        if name != " ".join(ABSENT)
    }
    assert len(students) == 40

    host.start("same", "2048")
    scores = {
        name: slide(student.open_game(), 6 + at % 9)["view"]["score"]
        for at, (name, student) in enumerate(students.items())
    }
    host.end()

    host.start("tournament", "othello", size=6, rounds=2, minutes=30)
    points, matches = Counter(), open_matches(students)
    played = {play(tabs, 3)["seq"] for tabs in matches}
    server.kill()
    server.start()
    host.connect()
    for student in students.values():
        student.game = None
        student.connect()
    matches = open_matches(students)
    assert {tab.frame["seq"] for tabs in matches for tab in tabs} == played
    host.command("resume")
    finish(matches, points)
    host.activity(lambda activity: activity["actions"])
    host.command("next")
    finish(open_matches(students), points)
    host.activity(lambda activity: activity["complete"])
    host.end()

    tiles, othello = (
        {row["Student"]: row for row in exported(host) if row["No."] == number} for number in "12"
    )
    for rows in (tiles, othello):
        assert rows.pop(" ".join(ABSENT))["Note"] == "absent"
    assert {name: int(row["Score"]) for name, row in tiles.items()} == scores
    for name, score in scores.items():
        better = sum(other > score for other in scores.values())
        assert tiles[name]["Place"] == (str(better + 1) if score else "")
    assert {name: float(row["Points"]) for name, row in othello.items()} == dict(points)
    assert {row["Matches"] for row in othello.values()} == {"2"}
