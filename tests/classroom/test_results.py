import csv
import io
import re
from decimal import Decimal

import openpyxl
import pytest

from playground.classroom.export import as_csv
from playground.classroom.models import Room
from playground.classroom.results import reports_of
from playground.classroom.views.results import ACTIVITIES_A_PAGE
from tests.support.classroom import Host, Student, exported, slide

NAMES = ["=1+1", 'Zoë; "Z", Jr.', "李明"]


@pytest.fixture
def scores(host, join):
    students = list(map(join, NAMES))
    host.start("same", "2048")
    frames = [slide(each.open_game(), 10 * at) for at, each in enumerate(students, start=1)]
    host.end()
    return [frame["view"]["score"] for frame in frames]


def test_results_come_as_a_page_csv_and_a_workbook(host, scores):
    page = host.visitor.get(host.path + "results").text
    replays = re.findall(r'href="(/games/\w+/)"', page)
    assert [host.visitor.get(path).status for path in replays] == [200] * 3

    for query, language, delimiter in (("", "en", ","), ("", "de", ";"), ("?style=de", "en", ";")):
        headers = {"Accept-Language": language}
        body = host.visitor.get(f"{host.path}results.csv{query}", headers=headers).body
        assert body.startswith(b"\xef\xbb\xbf")
        rows = csv.DictReader(io.StringIO(body.decode("utf-8-sig")), delimiter=delimiter)
        found = {row["Student"]: int(row["Score"]) for row in rows}
        assert found == dict(zip(["'=1+1", *NAMES[1:]], scores, strict=True))

    assert '"Punktzahl"' in host.visitor.get(host.path + "results.csv?language=de").text

    book = openpyxl.load_workbook(io.BytesIO(host.visitor.get(host.path + "results.xlsx").body))
    names = book.active["A"][1:]
    assert {(cell.value, cell.data_type) for cell in names} == {(name, "s") for name in NAMES}


@pytest.mark.parametrize("name", ["=A1", "+1", "-x", "@me", "007", "1.2", "März 1", "TRUE", "\t=x"])
def test_a_name_that_a_spreadsheet_would_change_stays_text(name):
    assert as_csv([[name]], decimal_comma=False).decode("utf-8-sig") == f'"\'{name}"\r\n'


def test_german_csv_has_decimal_commas_and_plain_names_stay_plain():
    line = as_csv([["May", "Julia (2)", Decimal("-0.125"), None]], decimal_comma=True).decode(
        "utf-8-sig"
    )
    assert line == '"May";"Julia (2)";"-0,125";""\r\n'


def test_a_student_sees_only_their_own_results(host, join, visit):
    ada, _bob = join("Ada"), join("Bob")
    host.start("free", "2048")
    page = ada.visitor.get(host.path + "results").text
    assert "<bdi>Ada" in page
    assert "<bdi>Bob" not in page
    assert visit().get(host.path + "results").status == 403


def test_an_old_result_is_voided_on_the_results_page(host, scores):
    old, best = host.activity()["id"], next(iter(host.table().values()))
    host.start("free", "2048")
    void = f"{host.path}results/{old}/void"
    assert ">voided<" in host.visitor.post(void, {"entrant": best["entrant"]}).text
    assert ">voided<" not in host.visitor.post(void + "?undo", {"entrant": best["entrant"]}).text


def test_a_closed_result_stays_whatever_happens_to_the_seats(server, host, join, scores):
    before, table = exported(host), host.table()
    winner, second, _third = (host.student(name)["id"] for name in table)
    host.command("remove", winner)
    host.command("ban", second)
    host.add_names("Newcomer")
    assert exported(host) == before
    assert [row["place"] for row in host.activity()["standings"]["rows"]] == [1, 2, 3]
    # Not even other figures in its games, which is what a later release's rules would amount to.
    changed = '{"scores": [1], "winner": null, "played_out": true}'
    server.run_sql(
        "UPDATE classroom_bout SET result = ? WHERE activity_id = ?", changed, host.activity()["id"]
    )
    assert exported(host) == before
    host.command("rename", {"student": winner, "name": "Li Ming"})
    assert exported(host)[0] == before[0] | {"Student": "Li Ming"}


def test_whoever_was_removed_before_the_close_is_unranked_until_counted_again(host, join):
    ada, bob = join("Ada"), join("Bob")
    host.start("same", "2048")
    slide(ada.open_game(), 30)
    slide(bob.open_game(), 10)
    host.command("remove", ada.me["id"])
    host.end()
    host.command("undo", ada.me["id"])
    rows = [(row["Student"], row["Place"], row["Note"]) for row in exported(host)]
    assert rows == [("Bob", "1", "unfinished"), ("Ada", "", "removed")]
    page = host.visitor.get(host.path + "results").text
    entrant, void = re.search(r'value="(\d+)" formaction="([^"]+)">Count again', page).groups()
    host.visitor.post(void, {"entrant": entrant})
    assert [(row["Student"], row["Place"]) for row in exported(host)] == [
        ("Ada", "1"),
        ("Bob", "2"),
    ]


def test_the_export_names_the_game_and_who_was_absent(host, join):
    host.add_names("Ada", "Bob")
    ada = join("Ada")
    host.start("same", "2048")
    slide(ada.open_game(), 10)
    host.end()
    rows = [(row["Student"], row["Game"], row["Place"], row["Note"]) for row in exported(host)]
    assert rows == [("Ada", "2048", "1", "unfinished"), ("Bob", "2048", "", "absent")]
    assert "<strong>Absent:</strong> <bdi>Bob" in host.visitor.get(host.path + "results").text


def test_results_come_a_page_at_a_time_with_the_newest_first(host, join):
    ada = join("Ada")
    for _ in range(ACTIVITIES_A_PAGE + 1):
        host.start("free", "2048")
        host.table()
    for visitor in (host.visitor, ada.visitor):
        pages = [visitor.get(f"{host.path}results?page={page}").text for page in (1, 2)]
        numbers = [list(map(int, re.findall(r"<h2>(\d+)\. ", page))) for page in pages]
        assert numbers == [list(range(ACTIVITIES_A_PAGE + 1, 1, -1)), [1]]
    void, entrant = re.search(
        r'action="([^"]+/void)".*?"entrant" value="(\d+)',
        host.visitor.get(host.path + "results?page=2").text,
        re.DOTALL,
    ).groups()
    assert ">voided<" in host.visitor.post(void, {"entrant": entrant}).text


@pytest.mark.django_db
def test_a_report_takes_in_a_student_who_joined_while_it_was_read():
    room = Room.objects.create()
    activity = room.activities.create(
        format="free", game="2048", options={"opponents": []}, ranked=False
    )
    students = room.students.in_bulk()
    activity.entrants.create(student=room.students.create(name="Late", status="seated"))
    [report] = reports_of([(1, activity)], students)
    assert [each.row.name for each in report.rows] == ["Late"]


def test_a_killed_server_loses_nothing_and_deleting_the_room_leaves_nothing(start_server, visit):
    server = start_server()
    host = Host(visit(server))
    students = [Student(visit(server), host, name) for name in ("Xanthippe", "Quirinius")]
    host.start("same", "2048")
    frames = [slide(each.open_game(), 9 * at) for at, each in enumerate(students, start=1)]
    scores = [[frame["view"]["score"]] for frame in reversed(frames)]
    before = host.table(lambda table: [row["cells"] for row in table.values()] == scores)
    server.kill()
    server.start()

    host.connect()
    assert host.table(lambda table: table == before)
    for student, frame in zip(students, frames, strict=True):
        seat = student.me
        student.connect()
        tab = student.open_game()
        assert (student.me, tab.frame["seq"], tab.frame["view"]) == (
            seat,
            frame["seq"],
            frame["view"],
        )
        slide(tab, 1)

    assert "is deleted" in host.visitor.post(host.path + "delete", {}).text
    assert students[0].tab.receive("error")["code"] == "unknown_room"
    assert students[0].visitor.get(students[0].game).status == 404
    assert server.run_sql("SELECT count(*) FROM live_logchunk") == [(0,)]
    for file in (server.folder / "data").glob("playground.sqlite3*"):
        assert b"Xanthippe" not in file.read_bytes()
