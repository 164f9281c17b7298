"""What a list leaves open is said, and a choice settles it. Bad files are refused with a cause."""

import zipfile

import pytest

from games.core import InputError
from playground.classroom.rosters.columns import Order, Use
from playground.classroom.rosters.files import MAX_ROSTER_BYTES
from playground.classroom.rosters.people import Repeats
from playground.classroom.rosters.reading import Doubt
from playground.classroom.rosters.students import Reason
from tests.support.fuzzing import unzipped, zipped
from tests.support.rosters import names_in, reading, workbook_of

ZOE, BO = "Zoë Abel", "Bo Li"
BOOK = workbook_of({"8a": [["Name"], [ZOE]], "8b": [["Name"], [BO]]})


@pytest.mark.parametrize(
    ("source", "doubt", "assumed", "choice", "chosen"),
    [
        (
            "Abel;Zoë\nLi;Bo",
            Doubt.ORDER,
            ["Abel Zoë", "Li Bo"],
            {"order": Order.SURNAME_FIRST},
            [ZOE, BO],
        ),
        (
            "Bonn;Abel;Zoë\nKiel;Li;Bo",
            Doubt.COLUMNS,
            ["Bonn Abel", "Kiel Li"],
            {"columns": {"3": Use.GIVEN, "2": Use.SURNAME}},
            [ZOE, BO],
        ),
        (
            "Vezetéknév;Utónév;Kor\nAbel;Zoë;14\nLi;Bo;15",
            Doubt.COLUMNS,
            ["Abel Zoë", "Li Bo"],
            {"columns": {"utónév": Use.GIVEN, "Vezetéknév": Use.SURNAME}},
            [ZOE, BO],
        ),
        (
            "Seat;Name;Seat;Name\n1;Zoë Abel;2;Bo Li",
            Doubt.COLUMNS,
            [ZOE],
            {"columns": {"2": Use.FULL, "4": Use.FULL}},
            [ZOE, BO],
        ),
        (BOOK, Doubt.TABLE, [ZOE], {"table": "8b"}, [BO]),
        (BOOK, Doubt.TABLE, [ZOE], {"table": "2"}, [BO]),
        (
            "Here\nName;Seat\nZoë Abel;1\n\nAway\nName;Reason\nBo Li;ill",
            Doubt.TABLE,
            [ZOE],
            {"table": "Away"},
            [BO],
        ),
        ("Name;Klasse\nZoë Abel;8a\nBo Li;8b", Doubt.CLASS, [ZOE, BO], {"classes": ("8b",)}, [BO]),
        (
            'Name,Groups\nZoë Abel,"8a, Chess"\nBo Li,8a',
            Doubt.CLASS,
            [ZOE, BO],
            {"classes": ("Chess",)},
            [ZOE],
        ),
        (
            "Klasse 8a\nZoë Abel\n\nKlasse 8b:\nBo Li",
            Doubt.CLASS,
            [ZOE, BO],
            {"classes": ("Klasse 8b",)},
            [BO],
        ),
        (
            "Class 8a\nNo;Name\n1;Zoë Abel\nClass 8b\nNo;Name\n1;Bo Li",
            Doubt.CLASS,
            [ZOE, BO],
            {"classes": ("Class 8a",)},
            [ZOE],
        ),
        (
            "Bo Li\nZoë Abel\nBo Li",
            Doubt.REPEATS,
            [BO, ZOE, BO],
            {"repeats": Repeats.ONE},
            [BO, ZOE],
        ),
        (
            "Name;Gruppe\nBo Li;\nBo Li;Chess",
            Doubt.REPEATS,
            [BO],
            {"repeats": Repeats.NAMESAKES},
            [BO, BO],
        ),
    ],
    ids=lambda value: value.name if isinstance(value, Doubt) else "",
)
def test_a_doubt_is_said_until_a_choice_settles_it(source, doubt, assumed, choice, chosen):
    before, after = reading(source), reading(source, **choice)
    assert (before.names, before.doubts) == (assumed, [doubt])
    assert (after.names, after.doubts) == (chosen, [])


@pytest.mark.parametrize(
    ("heading", "one", "other"),
    [
        ("Email", "b@x.example", "bo@x.example"),
        ("Geburtsdatum", "01.02.2012", "02.02.2012"),
        ("Account", "bo.li", "bo.li2"),
        ("ID", "1", "2"),
        ("name", "LiBo", "LiBo2"),
    ],
)
def test_an_id_tells_namesakes_from_one_person(heading, one, other):
    found = reading(f"First name;Surname;{heading}\nBo;Li;{one}\nBo;Li;{other}\nBo;Li;{one}")
    assert (found.names, found.doubts) == ([BO, BO], [])
    assert [entry.row.number for entry in found.left_out[Reason.REPEATED]] == [4]


def test_a_class_counts_people_and_not_rows_or_names():
    text = "Name;Class;Account\nBo Li;8a;1\nBo Li;8a;1\nBo Li;8a;2\nBo Li;10a;3\nBo Li;10a;1"
    assert list(reading(text).classes.items()) == [("8a", 2), ("10a", 2)]
    assert names_in(text, classes=("10a",)) == [BO, BO]


def test_twins_may_share_an_address_and_a_birthday():
    text = "Name;E-Mail;Geburtsdatum\nBo Li;li@x.example;1.2.2012\nMo Li;li@x.example;1.2.2012"
    assert names_in(text) == [BO, "Mo Li"]


def test_every_row_that_is_left_out_has_its_reason():
    found = reading(
        "Computing\nName,Role,Status\nPoints Possible,,\nEva Roth,Teacher,\nBo Li,Student,\n"
        ",Student,\nTest Student,Student,\nAl Gone,Student,dropped"
    )
    assert {entry.row.number: entry.left_out for entry in found.entries} == {
        1: Reason.TITLE,
        3: Reason.SUMMARY,
        4: Reason.STAFF,
        5: None,
        6: Reason.NO_NAME,
        7: Reason.TEST,
        8: Reason.GONE,
    }


def test_a_course_for_teachers_keeps_them():
    assert names_in("Name,Role\nZoë Abel,Teacher\nBo Li,Teacher") == [ZOE, BO]


def test_one_long_name_loses_its_middle_and_does_not_spoil_the_list():
    text = "Vorname;Nachname\nAnna-Katharina Elisabeth Friederike;Müller-Lüdenscheidt\nBo;Li"
    assert names_in(text) == ["Anna-Katharina Müller-Lüdenscheidt", BO]


def test_a_code_page_can_be_chosen():
    found = reading("Åsa Ek".encode("cp850"), encoding="cp850")
    assert (found.names, found.code_page) == (["Åsa Ek"], "cp850")
    assert reading("Åsa Ek").code_page is None


def test_a_long_sheet_is_refused_only_if_it_is_the_one_to_read():
    book = workbook_of({"8a": [["Name"], [ZOE]], "School": [["Name"], *[[BO]] * 1001]})
    assert names_in(book) == [ZOE]
    with pytest.raises(InputError, match="at most 1000 rows"):
        reading(book, table="School")


def with_part(content):
    return zipped(unzipped(BOOK) | {"xl/media/more.xml": content}, zipfile.ZIP_DEFLATED)


BAD_FILES = {
    "No names": lambda: b" \n",
    "cannot be read": lambda: b"PK\x03\x04broken",
    "Save it as CSV": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    "at most 500 kB": lambda: b"x" * (MAX_ROSTER_BYTES + 1),
    "at most 1000 rows": lambda: b"Ada\n" * 1001,
    "at most 20 MB": lambda: with_part(bytes(20_000_001)),
    "at most 500,000 XML tags": lambda: with_part(b"<a/>" * 500_000),
    "at most 60 sheets": lambda: workbook_of({str(number): [] for number in range(61)}),
    r"\.xls\)": lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500),
    r"\.ods": lambda: zipped({"mimetype": b"application/vnd.oasis.opendocument.spreadsheet"}),
    "or paste": lambda: b'[{"name": "Bo Li"}]',
    "Numbers": lambda: zipped({"Index/Document.iwa": b"\0"}),
    "PDF": lambda: b"%PDF-1.7\n" + bytes(MAX_ROSTER_BYTES),
    "word processor": lambda: rb"{\rtf1\ansi Bo Li}",
    "copy the names": lambda: zipped({"word/document.xml": b"<w/>"}),
    "web page": lambda: b"<html><table><tr><td>Bo Li",
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(InputError, match=cause):
        reading(BAD_FILES[cause]())


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        ({"table": "9"}, "no list '9'"),
        ({"columns": {"Age": Use.FULL}}, "no column 'Age'"),
        ({"classes": ("8z",)}, "no class '8z'"),
        ({"encoding": "rot13"}, "no encoding 'rot13'"),
    ],
)
def test_a_choice_that_the_file_lacks_is_refused(choice, cause):
    with pytest.raises(InputError, match=cause):
        reading("Name\nBo Li", **choice)
