"""What stands between, beside and after the names is no part of them. All people are made up."""

from datetime import date, datetime

import pytest

from playground.classroom.rosters.columns import Order, Use
from playground.classroom.rosters.reading import Doubt
from playground.classroom.rosters.students import Reason
from playground.cli import class_list_report
from tests.support.rosters import names_in, reading, workbook_of

CLASS = ZOE, BO, CEM = ["Zoë Abel", "Bo Li", "Cem Kaya"]


def outcome(source, **choices):
    found = reading(source, **choices)
    return found.names, found.doubts


def left_out(source, reason):
    return [entry.name for entry in reading(source).left_out.get(reason, [])]


@pytest.mark.parametrize(
    "text",
    [
        "Nr.\tName\tVorname\tNr.\tName\tVorname\n1\tAbel\tZoë\t3\tLi\tBo\n2\tKaya\tCem\t4",
        "No;First name;Surname;;No;First name;Surname\n1;Zoë;Abel;;2;Bo;Li\n;;;;3;Cem;Kaya",
        "Nr;Name;Nr;Name;Nr;Name\n1;Zoë Abel;2;Li, Bo;3;Cem Kaya",
    ],
)
def test_numbered_lists_side_by_side_are_all_read(text):
    assert outcome(text) == (CLASS, [])


def test_each_list_side_by_side_has_its_own_class_and_status():
    text = "Nr;Name;Klasse;Status;Nr;Name;Klasse;Status\n1;Zoë Abel;8a;;1;Bo Li;8b;\n"
    text += "2;Al Old;8a;inaktiv;2;Cem Kaya;8b;"
    assert outcome(text) == (CLASS, [Doubt.CLASS])
    assert names_in(text, classes=("8b",)) == [BO, CEM]


def test_names_that_may_be_parents_or_a_second_list_are_asked_about():
    text = "Name;Vorname;Name;Vorname\nAbel;Zoë;Li;Bo\nKaya;Cem"
    assert outcome(text) == ([ZOE, CEM], [Doubt.COLUMNS])
    both = {"1": Use.SURNAME, "2": Use.GIVEN, "3": Use.SURNAME, "4": Use.GIVEN}
    assert outcome(text, columns=both) == (CLASS, [])


@pytest.mark.parametrize(
    "text", ["1;Zoë Abel;3;Bo Li\n2;Cem Kaya;4;Al Wu", "Abel, Zoë\tLi, Bo\n" * 2]
)
def test_lists_side_by_side_without_headings_are_asked_about(text):
    assert Doubt.COLUMNS in reading(text).doubts


@pytest.mark.parametrize("data", ["w 02.03.2012", "F 2012-03-02", "w", "weiblich 8a", "2.3.12 w"])
def test_a_register_loses_its_data_and_asks_for_the_order(data):
    text = f"1 Abel Zoë {data}\n2 Li Bo {data}"
    assert outcome(text) == (["Abel Zoë", "Li Bo"], [Doubt.ORDER])
    assert outcome(text, order=Order.SURNAME_FIRST) == ([ZOE, BO], [])
    assert reading(text).examples() == {Order.GIVEN_FIRST: "Abel Zoë", Order.SURNAME_FIRST: ZOE}


@pytest.mark.parametrize(
    ("one", "other"), [("Mädchen", "Jungen"), ("GIRLS (1)", "Boys (2)"), ("Anwesend", "Abwesend")]
)
@pytest.mark.parametrize("names", [CLASS, ["Zoë", "Bo", "Cem"]])
def test_subheadings_are_left_out(one, other, names):
    text = "\n".join([one, names[0], other, *names[1:]])
    assert outcome(text) == (names, [])
    assert left_out(text, Reason.TITLE) == [one, other]


@pytest.mark.parametrize("title", ["Informatik 8a", "Informatik (Herbst 2026)"])
def test_a_title_between_names_is_no_name_with_a_remark(title):
    assert left_out(f"Abel, Zoë\nLi, Bo\n{title}\nKaya, Cem", Reason.TITLE) == [title]


def test_any_words_that_divide_full_names_are_subheadings():
    text = "Füchse\nZoë Abel\nBo Li\nEulen\nCem Kaya\nAl Wu"
    assert left_out(text, Reason.TITLE) == ["Füchse", "Eulen"]


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("Li, Bo (krank)", "krank"),
        ("Li (Klassensprecher), Bo", "Klassensprecher"),
        ("Bo Li [bis 12.01.2026]", "bis 12.01.2026"),
        ("Bo Li - Absent", "Absent"),
        ("Bo Li – kommt später", "kommt später"),
        ("Bo Li, krank", "krank"),
        ("Li, Bo, krank", "krank"),
    ],
)
@pytest.mark.parametrize("around", ["Zoë Abel\n{}\nCem Kaya", "Abel, Zoë\n{}\nKaya, Cem"])
def test_a_remark_is_shown_beside_the_name(line, remark, around):
    found = reading(around.format(line))
    assert (found.names, found.doubts) == (CLASS, [])
    assert class_list_report.as_json(found)["remarks"] == [{"row": 2, "name": BO, "text": remark}]
    assert f"Remark on 'Bo Li': '{remark}'." in class_list_report.remarks(found)


@pytest.mark.parametrize(
    ("line", "reason"),
    [("Al Wu (Lehrerin)", Reason.STAFF), ("Al Wu - abgemeldet", Reason.GONE)],
)
def test_a_remark_can_say_that_someone_is_no_student(line, reason):
    assert left_out(f"{ZOE}\n{line}\n{BO}", reason) == ["Al Wu"]


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("Al Wu, Jr.", "Al Wu, Jr."),
        ("Wu, Jr., Al", "Al Wu, Jr."),
        ("Wu, Al, III", "Al Wu III"),
        ("Wu, Al Jr.", "Al Wu Jr."),
        ("Boys, Al", "Al Boys"),
    ],
)
def test_a_suffix_ends_the_name(line, name):
    assert outcome(f"Zoë Abel\nLi, Bo\n{line}") == ([ZOE, BO, name], [])


@pytest.mark.parametrize(
    "text",
    [
        "Mia M\nMia W\nAl Wu F",
        "mia m\nanna lena w",
        "Eva Roth - Abel\nEva Li - von Arx\nMia (B.)\nAl Male",
        "Zoë\nMia K.\nMia B.\nCem\nBo L\nBo W",
        "Sukarno\nBo Li\nCem Kaya",
    ],
)
def test_what_only_resembles_a_remark_or_a_subheading_stays(text):
    assert outcome(text) == (text.split("\n"), [])


def test_two_full_names_on_a_line_are_two_students_until_chosen_otherwise():
    text = "Zoë Abel, Bo Li\nCem Kaya, Al Wu\nEva Roth"
    assert outcome(text) == ([*CLASS, "Al Wu", "Eva Roth"], [Doubt.COLUMNS])
    halves = {"1": Use.SURNAME, "2": Use.GIVEN}
    text = "Gil Paz, Ana Sol\nRey Mar, Juan Luis"
    assert outcome(text, columns=halves) == (["Ana Sol Gil Paz", "Juan Luis Rey Mar"], [])
    assert reading("Zoë Abel, Bo Li\nCem Kaya, Al").doubts == [Doubt.COLUMNS]


def with_exits(*dates):
    rows = [[name, day] for name, day in zip(CLASS, dates, strict=True)]
    return workbook_of({"8a": [["Student name", "exitDate"], *rows, ["Frau Roth"]]})


@pytest.mark.parametrize(
    ("dates", "gone"),
    [
        (["", "31.01.2020", ""], [BO]),
        (["31.07.2999", "31.01.20", "31.07.2998"], [BO]),
        (["31.07.2020", "31.01.2020", "31.07.2020"], [BO]),
        ([datetime(2020, 1, 31), "20200131", "-"], [ZOE, BO]),
        (["1/31/2020", "2/1/2020", "2/1/2020"], [ZOE]),
        (["31.07.2020"] * 3, []),
        (["", "31.07.2999", ""], []),
    ],
)
def test_who_left_before_the_others_is_left_out(dates, gone):
    assert left_out(with_exits(*dates), Reason.GONE) == gone
    assert names_in(with_exits(*dates)) == [name for name in CLASS if name not in gone]


def test_the_last_day_has_not_passed():
    day = date.today()
    assert names_in(with_exits("", day.isoformat(), "")) == CLASS or day != date.today()


@pytest.mark.parametrize(
    "dates", [("", "Sommer 2020", ""), ("03/02/2020", "02/03/2020", "03/02/2020")]
)
def test_an_exit_date_that_cannot_be_told_is_shown(dates):
    found = reading(with_exits(*dates))
    assert found.names == CLASS
    assert found.students[1].remark == f"exitDate {dates[1]}"
