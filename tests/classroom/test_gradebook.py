import io
import json
import re
from decimal import Decimal

import openpyxl
import pytest
from django.utils import translation

from games.core import Seed
from playground.classroom import gradebook_files as files
from playground.classroom.export import as_csv
from playground.classroom.formats.season import Season
from playground.classroom.gradebook import Gradebook, Heading, Line, distinct_titles, gradebook_of
from playground.classroom.models import Phase, Result, Room, Student
from playground.classroom.session.runner import store_computed
from playground.classroom.state import ActivityState
from tests.classroom.test_season import do, found_team, open_season, page_once
from tests.support.gradebook import add_class, marks_file
from tests.support.lessons import QUIZ, Teacher, answer
from tests.support.roles import id_in


@pytest.fixture
def host(visit):
    return Teacher(visit())


def book_of(titles, *lines):
    """Each line is a name, an ID and the marks."""
    return Gradebook(
        [Heading(title, Decimal(10), "", False) for title in distinct_titles(titles)],
        [
            Line(Student(name=name, identifier=key), [each and Decimal(each) for each in marks], [])
            for name, key, *marks in lines
        ],
    )


def lines_of(table):
    return as_csv(table, decimal_comma=False, encoding="utf-8").decode().splitlines()


def marks_by_id(host, query=""):
    return {row[1]: row[2:] for row in marks_file(host, "moodle.csv" + query)[1:]}


def test_the_files_have_the_shapes_that_moodle_and_canvas_read():
    book = book_of(
        ["2048 evaluation", "=Quiz"],
        ("Zoë Abel", "007", "7.5", None),
        ("=Bo\\", "b@x.example", "0", "10"),
        ("No Id", "", "1", "1"),
        ("Points Possible", "9", None, None),
    )
    assert lines_of(files.moodle_table(book)) == [
        '"Student","ID","2048 evaluation (max. 10)","\'=Quiz (max. 10)"',
        '"Zoë Abel","007","7.5","-"',
        '"\'=Bo/","b@x.example","0","10"',
        '"Points Possible","9","-","-"',
    ]
    assert lines_of(files.canvas_table(book, "SIS Login ID")) == [
        '"Student","ID","SIS User ID","SIS Login ID","Section","2048 evaluation","\'=Quiz"',
        '"Points Possible","","","","","10","10"',
        '"Zoë Abel","","","007","","7.5",""',
        '"\'=Bo\\","","","b@x.example","","0","10"',
        '"points possible","","","9","","",""',
    ]


def test_no_title_means_something_else_to_canvas():
    titles = ["Quiz", "Quiz", "Quiz #2", "Quiz (2)", "Quiz [2]", "ID", "My Final Score", "TD(0)"]
    assert files.canvas_table(book_of(titles), "ID")[0][5:] == [
        *("Quiz", "Quiz #2", "Quiz #2 #2", "Quiz [2]", "Quiz [2] #2"),
        *("ID (Playground)", "My Final-Score", "TD(0)"),
    ]


@pytest.mark.parametrize(
    ("heading", "value", "column"),
    [
        ("ID", "7", "ID"),
        ("Matrikelnummer", "7", "SIS User ID"),
        ("Username", "bli", "SIS Login ID"),
        ("", "b@x.example", "SIS Login ID"),
    ],
)
def test_the_kind_of_id_is_suggested_from_the_class_list(heading, value, column):
    assert files.likely_canvas_column(book_of([], ("Bo", value)), heading) == column


@pytest.mark.django_db
def test_more_students_and_columns_take_no_more_queries(django_assert_num_queries):
    room = Room.objects.create()
    seats = [room.students.create(name=f"S{n:02}", status="listed") for n in range(30)]
    column = {"title": "Quiz", "possible": 3, "marks": {each.id: 2 / 3 for each in seats[1:]}}
    table = {"standings": {"columns": [], "rows": []}, "voided": [], "replays": {}}
    for _ in range(10):
        quiz = room.activities.create(format="lesson", options={}, ranked=False, phase=Phase.CLOSED)
        Result.objects.create(
            activity=quiz, language="en", table=json.dumps(table | {"marks": [column]})
        )
    with translation.override("en"), django_assert_num_queries(3):
        book = gradebook_of(room)
    assert [line.total for line in book.lines] == [None, *[Decimal("6.7")] * 29]


def test_a_quiz_gives_each_namesake_a_mark_and_tells_nothing_from_zero(server, host, join):
    add_class(host, [("Bo Li", "01"), ("Bo Li", "02"), ("Cy Ng", "03"), ("Di Oz", "04")])
    second, first = join("Bo Li", identifier="02"), join("Bo Li", identifier="01")
    join("Cy Ng")
    guest = join("Guest")
    host.teach()
    right = host.press("go", QUIZ)["private"]["solution"]["answer"]
    for student, choice in (first, int(not right)), (second, right), (guest, right):
        answer(student, QUIZ, choice)
    host.press("finish")
    closed = (
        'SELECT r.id, r.activity_id, r."table" FROM classroom_result r JOIN classroom_activity a'
    )
    closed += " ON a.id = r.activity_id WHERE a.room_id = ? AND r.language = 'en'"
    page_once(host, host.path + "gradebook", r"out of 1</small>.*Total")
    marks = {"01": ["0"], "02": ["1"], "03": ["-"], "04": ["-"]}
    assert marks_by_id(host) == marks
    assert marks_by_id(host, "?missing=zero")["04"] == ["0"]
    assert re.search(
        "leave them out: <strong>Guest<", host.visitor.get(host.path + "gradebook").text
    )
    assert host.visitor.get(host.path + "gradebook/canvas.csv").body.startswith(b'"Student"')
    assert marks_file(host, "canvas.csv")[3] == ["Bo Li (2)", "", "02", "", "", "1"]
    assert marks_file(host, "canvas.csv?match=ID")[3][1:3] == ["02", ""]
    workbook = host.visitor.get(host.path + "gradebook/workbook.xlsx").body
    assert list(openpyxl.load_workbook(io.BytesIO(workbook)).active.values)[1:] == [
        ("Points possible", None, 1, 1),
        ("Bo Li", "01", 0, 0),
        ("Bo Li (2)", "02", 1, 1),
        ("Cy Ng", "03", None, None),
        ("Di Oz", "04", None, None),
        ("Guest", None, 1, 1),
    ]

    # The stored table counts, also one that has standings but no marks.
    [(result, activity, text)] = server.run_sql(closed, id_in(host.path))
    entrants = (
        "UPDATE classroom_entrant SET answers = '{}' WHERE activity_id = ? AND student_id = ?"
    )
    server.run_sql(entrants, activity, first.me["id"])
    assert marks_by_id(host) == marks
    table = json.loads(text)
    del table["marks"]
    server.run_sql(
        'UPDATE classroom_result SET "table" = ? WHERE id = ?', json.dumps(table), result
    )
    assert marks_by_id(host) == marks

    [row] = [each for each in table["standings"]["rows"] if each["students"] == [second.me["id"]]]
    host.visitor.post(f"{host.path}results/{activity}/void", {"entrant": row["entrant"]})
    assert marks_by_id(host)["02"] == ["-"]
    assert "–<small>voided</small>" in host.visitor.get(host.path + "gradebook").text


@pytest.mark.django_db
def test_an_agents_game_that_ends_after_its_season_does_not_count():
    options = {"games": 2, "settings": {}, "opponents": []}
    season = Room.objects.create().activities.create(
        format="season", game="2048", options=options, ranked=False, seed=Seed.random().hex
    )
    agent = season.entrants.create(agent="random", answers={"values": []})
    game = next(Season().computations(ActivityState(season, {})))
    for season.phase, score in (Phase.RUNNING, 100), (Phase.CLOSED, 900):
        store_computed(ActivityState(season, {}), game, [score])
    agent.refresh_from_db()
    assert agent.answers["values"] == [100]


def test_a_season_marks_each_member_by_the_agents_that_the_team_reaches(server, host, join):
    names = ["Ada", "Bob", "Cem", "Dee", "Eva", "Flo"]
    add_class(host, zip(names, names, strict=True))
    ada, bob, cem, dee, eva = map(join, names[:5])
    path = open_season(host, games=2)
    do(bob, path, "join", code=found_team(ada, path, "Owls"))
    for student in cem, dee, eva:
        found_team(student, path, "")
    do(host, path, "end")
    page_once(host, host.path + "gradebook", r"out of \d+</small>.*Total")

    # Real runs would score by chance.
    season = int(path.rpartition("/")[2])
    listed = (
        "SELECT id, student_id, answers FROM classroom_entrant WHERE activity_id = ? ORDER BY id"
    )
    ladder = iter([100, 200, 300, 400, 500])
    means = {ada.me["id"]: 300, cem.me["id"]: 50, dee.me["id"]: 0}
    for entrant, student, stored in server.run_sql(listed, season):
        answers = json.loads(stored) if isinstance(stored, str) else stored
        if student is None:
            answers["values"] = [next(ladder)] * 2
        elif student in means:
            run = {"number": entrant, "started": 0, "values": [means[student]] * 2}
            answers["runs"] = [run | {"is_open": False}]
        change = "UPDATE classroom_entrant SET answers = ? WHERE id = ?"
        server.run_sql(change, json.dumps(answers), entrant)
    server.run_sql("DELETE FROM classroom_result WHERE activity_id = ?", season)

    heading, *rows = marks_file(host, "moodle.csv?language=de")
    assert heading[2] == "Saison: 2048 (max. 10)"
    assert [row[2] for row in rows] == ["8", "8", "5", "0", "-", "-"]
