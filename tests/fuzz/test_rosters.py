"""Class lists, as text and as workbooks, and the names in them."""

import io
import zipfile

import openpyxl
import pytest
from hypothesis import given

from games.core import InputError
from playground.classroom.names import distinct_name, look_of, readable_name
from playground.common.errors import Refusal
from playground.common.names import MAX_NAME
from tests.support.fuzzing import (
    damaged,
    fuzz,
    is_storable,
    read_or_refuse,
    saved,
    spoilt,
    unzipped,
    within_memory,
    zipped,
)
from tests.support.rosters import names_in

LISTS = [
    "1. Zoë Abel\n2. Bo Li\n",
    'sep=;\nVorname;Name;E-Mail\nZoë;Abel;zoe@example.org\nBo;"Li";\nSumme;2\n',
    "Abel, Zoë\t7b\nLi, Bo\t7b\n",
    "Zoë, Bo, Cem",
    "1. Summary\nTitle\tGo\n\n2. People\nName\tRole\tEmail\nLi, Bo\tOrganizer\tb@x.org\n",
]
SHEET = "xl/worksheets/sheet1.xml"


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(data := io.BytesIO())
    # The file's properties hold the time.
    return {name: part for name, part in unzipped(data.getvalue()).items() if "core" not in name}


BOOK = workbook([["Name", "Year"], ["Zoë Abel", 7], ["Bo Li", 7]])


def with_rows(rows):
    return BOOK | {SHEET: BOOK[SHEET].replace(b"</sheetData>", rows + b"</sheetData>")}


def check_names(data):
    for name in read_or_refuse(names_in, data, refusal=InputError) or ():
        assert is_storable(name) and 0 < len(name) <= MAX_NAME
        assert readable_name(name) == name


@fuzz(100)
@given(saved(spoilt(LISTS, ["Name", "sep=", "Total", "a@b.c"])))
def test_a_list_gives_sound_names(data):
    check_names(data)


@fuzz(30)
@given(
    damaged(zipped(BOOK, zipfile.ZIP_DEFLATED))
    | spoilt([BOOK[SHEET].decode()], ["_x0000_", "&#0;", "<row/>"]).map(
        lambda sheet: zipped(BOOK | {SHEET: sheet.encode(errors="replace")})
    )
)
def test_a_workbook_gives_sound_names(data):
    check_names(data)


@fuzz(40)
@given(spoilt(["Zoë", "Bo Li (2)", "x" * MAX_NAME], ["\u200d", "\u3164", "e", "\u1100", "\u1161"]))
def test_a_name_can_always_be_told_from_its_twins(typed):
    if name := read_or_refuse(readable_name, typed, refusal=Refusal):
        second = distinct_name(name, [name])
        assert look_of(second) != look_of(name) and len(second) <= MAX_NAME


def test_a_long_remark_beside_a_name_is_passed_over():
    remark = "a@" * 60_000
    text = f"Zoë Abel;{remark}\nBo Li;{remark}\n"
    assert names_in(text.encode()) == ["Zoë Abel", "Bo Li"]


@pytest.mark.parametrize(
    "text",
    [
        "```csv\nName,Year\nZoë Abel,7\nBo Li,7\n```",
        "| Name | Year |\n|:---|---|\n| Zoë Abel | 7 |\n| Bo Li | 7 |",
    ],
)
def test_markdown_is_nobodys_name(text):
    assert names_in(text.encode()) == ["Zoë Abel", "Bo Li"]


@pytest.mark.parametrize("mark", ['"', " "])
def test_a_separator_that_csv_reserves_is_refused_or_read(mark):
    names = read_or_refuse(names_in, f"sep={mark}\nZoë\nBo".encode(), refusal=InputError)
    assert names in (None, ["Zoë", "Bo"])


def test_one_long_text_in_every_cell_is_not_copied_to_each():
    main = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listing = b'<Override PartName="/xl/strings.xml" ContentType="%s"/></Types>' % kind
    row = b"<row><c/>" + b'<c t="s"><v>0</v></c>' * 40 + b"</row>"
    book = with_rows(row * 5) | {
        "xl/strings.xml": b'<sst xmlns="%s"><si><t>%s</t></si></sst>' % (main, b"a b" * 100_000),
        "[Content_Types].xml": BOOK["[Content_Types].xml"].replace(b"</Types>", listing),
    }
    data = zipped(book, zipfile.ZIP_DEFLATED)
    with within_memory(10):
        assert names_in(data) == ["Zoë Abel", "Bo Li"]


ENTITIES = '<!DOCTYPE worksheet [<!ENTITY a "aaaa">]>' + BOOK[SHEET].decode()


@pytest.mark.parametrize(
    ("book", "method"),
    [
        (BOOK, zipfile.ZIP_BZIP2),
        (BOOK | {SHEET: ENTITIES.encode()}, zipfile.ZIP_DEFLATED),
        (BOOK | {SHEET: ENTITIES.encode("utf-16")}, zipfile.ZIP_DEFLATED),
    ],
    ids=["bzip2", "entities", "entities in UTF-16"],
)
def test_workbooks_that_could_grow_without_bound_are_refused(book, method):
    with pytest.raises(InputError, match="cannot be read"):
        names_in(zipped(book, method))


def test_a_part_that_understates_its_size_is_not_unpacked():
    data = zipped(BOOK | {"[Content_Types].xml": bytes(9_000_000)}, zipfile.ZIP_DEFLATED)
    data = data.replace((9_000_000).to_bytes(4, "little"), (50).to_bytes(4, "little"))
    with within_memory(1), pytest.raises(InputError, match="cannot be read"):
        names_in(data)


def test_a_name_far_down_a_sheet_is_not_dropped():
    row = b'<row r="5000"><c r="A5000" t="inlineStr"><is><t>Cem Kaya</t></is></c></row>'
    assert names_in(zipped(with_rows(row))) == ["Zoë Abel", "Bo Li", "Cem Kaya"]


@pytest.mark.parametrize(
    "text",
    [
        "Nachname;Vornamen\nAbel;Zoë\nLi;Bo",
        "Vorname(n);Nachname\nZoë;Abel\nBo;Li",
        "Klasse;Langname;Vorname\n9b;Abel;Zoë\n9b;Li;Bo",
        "Nr;Name der Eltern;Name des Schülers\n1;Al Abel;Zoë Abel\n2;Mo Li;Bo Li",
        "Student First Name,Student Last Name,Grade\nZoë,Abel,9\nBo,Li,9",
        "Schu\u0308ler*in\nZoë Abel\nBo Li",
        "Zoë Abel <zoe@example.org>; Bo Li <bo@example.org>",
        "1 Zoë Abel\n2 Bo Li",
    ],
)
def test_lists_of_schools_and_mail_programs_give_whole_names(text):
    assert names_in(text.encode()) == ["Zoë Abel", "Bo Li"]


def test_one_short_name_does_not_add_a_column_to_all():
    assert names_in(b"Al Abel\tm\nBo Li\tm\nMia\tw") == ["Al Abel", "Bo Li", "Mia"]


@pytest.mark.parametrize(("opened", "name"), [(0, "Zoë Abel"), (2, "Bo Li")])
def test_the_open_sheet_is_read_unless_it_is_a_cover(opened, name):
    book = openpyxl.Workbook()
    book.active.append(["Exported on Monday"])
    for student in ("Zoë Abel", "Bo Li"):
        sheet = book.create_sheet()
        sheet["A1"], sheet["A2"] = "Name", student
    book.active = opened
    book.save(data := io.BytesIO())
    assert names_in(data.getvalue()) == [name]
