"""Reads the names from a class list, pasted or saved by a spreadsheet."""

import csv
import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from games.core.archives import unpacked_size
from games.core.errors import quoted
from games.core.text import decode_text
from playground.classroom.names import readable_name
from playground.live.errors import Refusal

MAX_ROSTER_BYTES = 500_000
MAX_ROWS = 1000
_MAX_COLUMNS = 50
_LAST_ROW = 1 << 20  # as in Excel
_MAX_UNPACKED_BYTES = 20_000_000
_MAX_TAGS = 500_000
_MAX_CELL = 300  # far more than any name
_TITLE_ROWS = 10

_SHEETS_TRIED, _TOP_ROWS = 5, 100
_GIVEN = re.compile(r"(first|given|fore|preferred) ?names?|first|(vor|ruf)namen?|prénom|nombre")
_FAMILY = re.compile(r"(last|family|sur) ?names?|last|(nach|familien|lang|zu)namen?|nom|apellidos?")
_WHOLE = re.compile(
    r"((full|student|pupil|display|vollständiger|schüler) ?)?name[sn]?|students?|pupils?"
    r"|participants?|(schüler|teilnehmer)\W?(in)?(nen)?|(nach)?name, ?vorname"
    r"|last( name)?, ?first( name)?"
)
# What headings add to these, as in "Student first name", "Name des Schülers" and "Vorname(n)".
_QUALIFIER = re.compile(
    r"^(student|pupil)(['’]s)? (?=.*name)|(?<=name) (of student|de[sr]\b.*schüler.*)|\(\w{1,5}\)$"
)
_NUMBERING = re.compile(r"^(\d{1,3}[.)]?|[-•*])\s+")
_RECIPIENT_ADDRESS = re.compile(r" <[^<>@]*@[^<>]*>$")
_NO_NAME = re.compile(r"[\d\W]*|\d+\s?\w|[^\s@]+@[^\s@.]+\.\S+")
_SUMMARY = re.compile(r"(total|sum|average|count|summe|gesamt|anzahl)\b[\d\W]*", re.IGNORECASE)
# A Markdown fence, or the rule below a table's heading.
_DECORATION = re.compile(r"```\w*|[-=_:+ ]*")

Rows = list[list[str]]


def read_roster(data: bytes) -> list[str]:
    """Raises Refusal."""
    if len(data) > MAX_ROSTER_BYTES:
        raise Refusal("invalid", _("A class list has at most %d kB.") % (MAX_ROSTER_BYTES // 1000))
    rows = _workbook_rows(data) if data.startswith(b"PK\x03\x04") else _text_rows(decode_text(data))
    rows = _tidied(rows)
    if len(rows) > MAX_ROWS:
        raise Refusal("invalid", _("A class list has at most %d rows.") % MAX_ROWS)
    names = [name for name in map(_checked, _names_in(rows)) if name]
    if not names:
        raise Refusal("invalid", _("No names were found. Put one on each line."))
    return names


def _tidied(rows: Rows) -> Rows:
    def tidy(cell: str) -> str:
        return _RECIPIENT_ADDRESS.sub("", " ".join(cell[:_MAX_CELL].split()))

    return list(filter(_may_hold_names, (list(map(tidy, row)) for row in rows)))


def _may_hold_names(row: list[str]) -> bool:
    first = next((cell for cell in row if not _DECORATION.fullmatch(cell)), None)
    return first is not None and not _SUMMARY.fullmatch(first)


def _text_rows(text: str) -> Rows:
    if "\0" in text:
        raise _unreadable()
    lines = text.lstrip("\ufeff").splitlines()
    stated = re.fullmatch(r'"?sep=(.)"?\W*', lines[0]) if lines else None
    counts = Counter({mark: sum(mark in line for line in lines) for mark in "\t;|,"})
    # Commas are common within names, so any other separator on most lines wins.
    others = [mark for mark in "\t;|" if 2 * counts[mark] > counts[","]]
    delimiter = stated[1] if stated else max(others, key=counts.__getitem__, default=",")
    body = io.StringIO("\n".join(lines[bool(stated) :]))
    try:
        return list(csv.reader(body, delimiter=delimiter, skipinitialspace=True))
    except (csv.Error, ValueError):  # Python 3.13 refuses some separators.
        raise _unreadable() from None


def _workbook_rows(data: bytes) -> Rows:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(_unpacked(data), read_only=True, data_only=True)
            # The sheet that was open comes first, but it may be a cover without names.
            sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
            headed = filter(_has_heading, sheets[:_SHEETS_TRIED])
            return _sheet_rows(next(headed, sheets[0]), _LAST_ROW)
    except Exception:  # A broken workbook can fail in any of its parsers.
        raise _unreadable() from None


def _has_heading(sheet: Any) -> bool:
    return any(map(_name_columns, _tidied(_sheet_rows(sheet, _TOP_ROWS))[:_TITLE_ROWS]))


def _sheet_rows(sheet: Any, last: int) -> Rows:
    rows = sheet.iter_rows(1, last, 1, _MAX_COLUMNS, values_only=True)
    filled = (row for row in rows if row.count(None) < len(row))
    return [
        ["" if value is None else str(value) for value in row]
        for row in itertools.islice(filled, 2 * MAX_ROWS)
    ]


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy without compression, since openpyxl would read past the sizes that parts declare."""
    copy, tags = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        if unpacked_size(packed) > _MAX_UNPACKED_BYTES:
            raise ValueError("it unpacks to too much")
        for part in packed.infolist():
            with packed.open(part) as stream:
                content = stream.read(part.file_size)
            # Each tag becomes an object, and entities can multiply any text.
            tags += content.count(b"<")
            if tags > _MAX_TAGS or b"<!ENTITY" in content.replace(b"\0", b""):
                raise ValueError("its XML grows too much")
            plain.writestr(part.filename, content)
    return copy


def _unreadable() -> Refusal:
    return Refusal(
        "invalid", _("That file cannot be read. Save it as CSV or .xlsx, or paste the names.")
    )


def _names_in(rows: Rows) -> list[str]:
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        if columns := _name_columns(row):
            body = [each for each in rows[number + 1 :] if each != row]
            return [" ".join(each[at] for at in columns if at < len(each)) for each in body]
    words = [[cell for cell in row if not _NO_NAME.fullmatch(cell)] for row in rows]
    if len(words) == 1 and (len(words[0]) > 2 or all(" " in cell for cell in words[0])):
        return [_NUMBERING.sub("", cell) for cell in words[0]]
    firsts = [_NUMBERING.sub("", row[0]) for row in words if row]
    # Mostly whole names, so the other columns are something else.
    if 2 * sum(" " in name for name in firsts) > len(firsts):
        return firsts
    return [_NUMBERING.sub("", " ".join(row[:2])) for row in words]


def _name_columns(heading: list[str]) -> list[int]:
    """The given name first. Beside one, a column "Name" holds the family name."""
    labels = list(map(_label, heading))
    given, family, whole = (
        [at for at, label in enumerate(labels) if pattern.fullmatch(label)][:1]
        for pattern in (_GIVEN, _FAMILY, _WHOLE)
    )
    return given + (family or whole) if given else whole + family


def _label(cell: str) -> str:
    words = re.sub(r"[_-]", " ", unicodedata.normalize("NFC", cell).casefold())
    return _QUALIFIER.sub("", words.strip(" :*")).strip()


def _checked(name: str) -> str:
    try:
        return readable_name(name)
    except Refusal as refusal:
        raise Refusal("invalid", f"{quoted(name)}: {refusal}") from None
