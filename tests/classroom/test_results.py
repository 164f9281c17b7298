import csv
import io
import re
from decimal import Decimal

import openpyxl
import pytest

from playground.classroom.export import as_csv
from tests.support.classroom import Host, Student, slide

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
