import io
import json

import openpyxl
import pytest

from games.core import InputError
from tests.support.in_process import playground
from tests.support.rosters import reading

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Current Score
    Points Possible,,,,,10.00,(read only)
"Abel, Zoë",311,0042,zabel,AI,9.50,95
"Li, Bo",312,0107,bli,AI,7.00,70
"Li, Bo",313,,bli2,AI,,
"""


def offered(source):
    read = reading(source)
    return [read.table.label(at) or at + 1 for at in read.identifying]


def kept(source, column):
    return [(each.name, each.identifier) for each in reading(source, keep=column).students]


@pytest.mark.parametrize(
    ("source", "columns"),
    [
        (CANVAS, ["ID", "SIS User ID", "SIS Login ID"]),
        (
            "First name,Last name,ID number,Email address,Groups\nZoë,Abel,07,z@x.example,A\n"
            "Bo,Li,08,b@x.example,A",
            ["ID number", "Email address"],
        ),
        (
            "Nr;name;longName;foreName;birthDate;Passwort\n1;AbelZoe;Abel;Zoë;04.03.2011;k3j4x\n"
            "2;LiBo;Li;Bo;2011-05-06;p9q8y",
            ["name"],
        ),
        ("Zoë Abel\tz@x.example\t12\nBo Li\tb@x.example\t13", [2]),
        ("Zoë Abel\nBo Li", []),
    ],
    ids=["Canvas", "Moodle", "birthdays and passwords", "no headings", "only names"],
)
def test_only_columns_that_tell_students_apart_are_offered(source, columns):
    assert offered(source) == columns


def test_nothing_is_kept_unasked_and_zeros_stay():
    assert {each.identifier for each in reading(CANVAS).entries} == {""}
    assert kept(CANVAS, "SIS User ID") == [("Zoë Abel", "0042"), ("Bo Li", "0107"), ("Bo Li", "")]
    with pytest.raises(InputError, match="does not hold"):
        kept(CANVAS, "Current Score")


def test_zeros_stay_however_a_spreadsheet_has_kept_them():
    book = openpyxl.Workbook()
    for row in ["Name", "ID"], ["Al Ash", 7], ["Bo Li", "0008"], ["Cy Ng", "'0009"]:
        book.active.append(row)
    book.active["B2"].number_format = "0000"
    book.save(file := io.BytesIO())
    assert [each for _name, each in kept(file.getvalue(), "ID")] == ["0007", "0008", "0009"]


def test_the_kept_column_says_who_recurs():
    source = "Name,Badge\nBo Li,K100\nAl Ash,\nBo Li,K200\nBo Li,k100\nAl Ash,K300"
    found = reading(source, keep="Badge", repeats="one-person").students
    assert [each.identifier for each in found] == ["K100", "K300", "K200"]


def test_lists_side_by_side_each_have_their_own_ids():
    source = "Nr;Name;ID;Nr;Name;ID\n1;Al Ash;a1;3;Cy Ng;c3\n2;Bo Li;b2;4;Di Oz;d4"
    assert dict(kept(source, "ID")) == {"Al Ash": "a1", "Bo Li": "b2", "Cy Ng": "c3", "Di Oz": "d4"}


def test_the_command_names_the_columns_and_prints_the_kept_one():
    def run(*options):
        return playground("class-list", "-", *options, stdin=CANVAS.encode())

    plain = run()
    assert "with --keep: 2 'ID', 3 'SIS User ID'" in plain.stderr
    assert "0042" not in plain.stdout + plain.stderr
    assert run("--keep", "3").stdout.splitlines()[0] == "Zoë Abel\t0042"
    answer = json.loads(run("--keep", "SIS Login ID", "--json").stdout)
    assert answer["identifiers"] == ["zabel", "bli", "bli2"]
    assert [each["number"] for each in answer["identifying_columns"]] == [2, 3, 4]
