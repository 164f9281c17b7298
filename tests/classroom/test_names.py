import io

import openpyxl
import pytest

from playground.classroom.names import distinct_name, readable_name
from playground.classroom.roster import MAX_ROSTER_BYTES, read_roster
from playground.live.errors import Refusal

CLASS = ["Jörg Müller", "Zoë Smith"]


@pytest.mark.parametrize(
    ("first", "second"),
    [("Paul", "PauI"), ("Zoe", "Zoë"), ("Sam", "Ｓａｍ"), ("Tom", "Тоm"), ("Li Na", "LiNa")],
)
def test_look_alikes_are_told_apart(first, second):
    assert distinct_name(second, [first]) == f"{second} (2)"


@pytest.mark.parametrize(("first", "second"), [("Anna", "Anne"), ("李明", "李月"), ("राम", "रमा")])
def test_different_names_stay_as_they_are(first, second):
    assert distinct_name(second, [first]) == second


def test_a_name_that_shows_nothing_is_none():
    assert readable_name("\u3164 \u2800") == ""


@pytest.mark.parametrize(
    "data",
    [
        "Jörg Müller\nZoë Smith".encode(),
        "1. Jörg Müller\r\n\r\n2) Zoë  Smith \r\n".encode("cp1252"),
        "Name;Vorname;Klasse\r\nMüller;Jörg;9b\r\nSmith;Zoë;9b\r\n;;\r\n".encode("cp1252"),
        "sep=;\nKlasse 9b;\nVorname;Nachname\nJörg;Müller\nZoë;Smith".encode("utf-8-sig"),
        "First name\tLast name\tE-mail\nJörg\tMüller\tj@x.org\nZoë\tSmith\t".encode("utf-16"),
        '"ID","Student"\n"1","Jörg Müller"\n"2","Zoë Smith"\nTotal,2'.encode(),
        "17,Jörg,Müller,j@x.org\r18,Zoë,Smith,z@x.org".encode(),
    ],
)
def test_a_roster_reads_as_people_save_it(data):
    assert read_roster(data) == CLASS


def test_a_roster_reads_from_a_workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["No.", "Surname", "Given name"], [1, "Müller", "Jörg"], [2, "Smith", "Zoë"]):
        book.active.append(row)
    book.save(file)
    assert read_roster(file.getvalue()) == CLASS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "No names"),
        (b"PK\x03\x04broken", "cannot be read"),
        (b"x" * (MAX_ROSTER_BYTES + 1), "at most 500 kB"),
        (b"Ada\n" * 1001, "at most 1000 rows"),
    ],
    ids=["empty", "broken", "large", "long"],
)
def test_a_bad_roster_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_roster(data)
