"""From a file's bytes to rows of text, within limits. Raises InputError."""

import csv
import io
import itertools
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from games.core import InputError
from games.core.errors import quoted
from games.core.files import unpacked_size
from games.core.phrases import Numeral, Phrase
from playground.classroom.rosters.cells import bare_name, belongs_to_name, looks_like_name
from playground.classroom.rosters.headings import is_heading

MAX_ROSTER_BYTES = 500_000
MAX_ROWS = 1000
_MAX_COLUMNS = 100
_MAX_SHEETS = 60
_MAX_UNPACKED_BYTES = 20_000_000
_MAX_TAGS = 500_000
_LAST_ROW = 1 << 20  # as in Excel
_CELL_LENGTH = 300  # far more than any name
_TOP_LINES = 40
_LINES_A_ROW = 50  # with empty ones, and those within quotes

CODE_PAGES = (
    *("cp1252", "mac-roman", "cp850", "cp1250", "cp852", "cp1254", "iso8859-9", "cp1251"),
    *("cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5", "cp949"),
)
"""What spreadsheets write besides Unicode. Offering the detector more makes it err more often."""
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")

_TOO_MANY_ROWS = Phrase("A class list has at most %d rows.", MAX_ROWS)
_UNREADABLE = Phrase("That file cannot be read. Save it as CSV or .xlsx, or paste the names.")
_ADVICE = {
    rb"\xd0\xcf\x11\xe0": Phrase(
        "This is an old Office file (.xls), or one with a password. Open it, and save it as .xlsx "
        "or CSV without a password."
    ),
    rb"PK.{28}mimetypeapplication/vnd\.oasis": Phrase(
        "This is a LibreOffice file (.ods). Open it, and choose File, Save As, and .xlsx or CSV."
    ),
    rb"PK\x03\x04.*Index(/Document\.iwa|\.zip)": Phrase(
        "This is a Numbers file. Open it, and choose File, Export To, and Excel or CSV."
    ),
    rb"%PDF-": Phrase(
        "This is a PDF. Copy the names from it and paste them, or export the list as CSV or .xlsx."
    ),
    rb"{\\rtf|PK\x03\x04.*word/document\.xml": Phrase(
        "This is a word processor’s file. Open it, copy the names, and paste them."
    ),
    rb'\s*(\[\s*)?\{\s*"': _UNREADABLE,
    rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype|html|table|\?xml)": Phrase(
        "This is a web page or XML, even if its name ends in .xls. Open it in a spreadsheet, and "
        "save it as .xlsx or CSV."
    ),
}


class Row(NamedTuple):
    number: int
    cells: tuple[str, ...]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    rows: list[Row]
    """Without the empty ones, and at most one past the limit."""
    title: str = ""
    is_open: bool = True
    separator: str = ""
    """Of a text. It is ", " if the commas are written as in prose."""


class Contents(NamedTuple):
    sheets: list[Sheet]
    code_page: str | None = None
    """Set if the text is not Unicode, so that its letters rest on a guess."""


def check_size(data: bytes) -> None:
    if len(data) > MAX_ROSTER_BYTES:
        limit = MAX_ROSTER_BYTES // 1000
        raise InputError("A class list has at most %d kB.", limit)


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(_TOO_MANY_ROWS)


def read_file(data: bytes, encoding: str | None = None) -> Contents:
    for start, advice in _ADVICE.items():
        if re.match(start, data, re.DOTALL):
            raise InputError(advice)
    check_size(data)
    if data.startswith(b"PK\x03\x04"):
        return Contents(_workbook_sheets(data))
    encoding = encoding or _encoding_of(data)
    try:
        text = data.decode(encoding, errors="replace")
    except (LookupError, ValueError):
        raise InputError("There is no encoding %s.", quoted(encoding)) from None
    if "\0" in text:
        raise InputError(_UNREADABLE)
    sheet = _text_sheet(text.lstrip("\ufeff").splitlines())
    return Contents([sheet], None if encoding in _UNICODE else encoding)


def _encoding_of(data: bytes) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=MAX_ROSTER_BYTES,
        include_encodings=_UNICODE + CODE_PAGES,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"


def _rows(numbered: Iterable[tuple[int, Sequence[object]]]) -> list[Row]:
    def tidied(number: int, values: Sequence[object]) -> Row:
        cells = ["" if value is None else _tidy(str(value)) for value in values[:_MAX_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        return Row(number, tuple(cells))

    rows = itertools.starmap(tidied, numbered)
    return list(itertools.islice((row for row in rows if row.cells), MAX_ROWS + 1))


def _tidy(cell: str) -> str:
    text = " ".join(cell[:_CELL_LENGTH].split())
    # Exports write ="007" so that Excel keeps a text as it is.
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _text_sheet(lines: list[str], *, may_unwrap: bool = True) -> Sheet:
    if stated := lines and re.fullmatch(r'"?sep=(.)"?\W*', lines[0]):
        lines = ["", *lines[1:]]
    check_rows(len(lines) // _LINES_A_ROW)
    # A Markdown fence, or the rule below a table's heading.
    lines = ["" if re.fullmatch(r"```\w*|[-=_:+| ]*", line) else line for line in lines]
    separator = stated[1] if stated else _separator([line for line in lines if line][:MAX_ROWS])
    if separator == "  ":
        lines = [re.sub(" {2,}", "\t", line.strip()) for line in lines]
    split = _split(lines, "\t" if separator == "  " else separator[0])
    if separator == ", ":
        split = [(number, _with_suffixes(cells)) for number, cells in split]
    # A spreadsheet that took a report for CSV has quoted its tabs.
    if _has_heading([cells[0] for _, cells in split[:_TOP_LINES]], "\t"):
        split = [(number, ",".join(cells).split("\t")) for number, cells in split]
    if len(split) == 1:
        *cells, last = split[0][1]
        if _is_enumeration(cells := cells + re.split(" (?:and|und|&) ", last)):
            split = [(number, [cell]) for number, cell in enumerate(cells, start=1)]
    sheet = Sheet(_rows(split), separator=separator)
    return _unwrapped(sheet) if may_unwrap else sheet


def _with_suffixes(cells: list[str]) -> list[str]:
    """The comma of "Bo Li, Jr." separates nothing."""
    kept = cells[:1]
    for cell in cells[1 : MAX_ROWS + 2]:
        kept.append(f"{kept.pop()}, {cell}" if belongs_to_name(cell.strip()) else cell)
    return kept + cells[MAX_ROWS + 2 :]


def _is_enumeration(cells: list[str]) -> bool:
    """Whether a lone line lists people, as the recipients of a mail do."""
    names = [bare_name(_tidy(cell)) for cell in cells[: MAX_ROWS + 1] if cell.strip()]
    if is_heading(cells[:_MAX_COLUMNS]) or not all(map(looks_like_name, names)):
        return False
    return len(names) > 2 or all(" " in name for name in names)


def _unwrapped(sheet: Sheet) -> Sheet:
    """A spreadsheet that expected another separator has put each whole line into one cell."""
    if not all(len(row.cells) == 1 for row in sheet.rows):
        return sheet
    lines = [row.cells[0] for row in sheet.rows]
    if not any(_has_heading(lines, mark) for mark in ";,"):
        return sheet
    split = _text_sheet(lines, may_unwrap=False)
    return sheet._replace(rows=split.rows, separator=split.separator)


def _separator(lines: list[str]) -> str:
    for mark in "\t;|,":
        if _has_heading(lines, mark):
            return mark
    counts = {mark: sum(mark in line for line in lines) for mark in "\t;|,"}
    # Commas are common within names, so any other separator on most lines wins.
    if others := [mark for mark in "\t;|" if 2 * counts[mark] > counts[","]]:
        return max(others, key=counts.__getitem__)
    if 2 * sum("  " in line.strip() for line in lines) > len(lines):
        return "  "
    words = [line.split() for line in lines]
    if words and _has_heading(lines[:1], " ") and len(set(map(len, words))) == 1:
        return " "
    return "," if any(re.search(r",\S", line) for line in lines) else ", "


def _has_heading(lines: list[str], mark: str) -> bool:
    top = [line for line in lines[:_TOP_LINES] if mark in line]
    return any(len(cells) > 1 and is_heading(cells) for _, cells in _split(top, mark))


def _split(lines: list[str], mark: str) -> list[tuple[int, list[str]]]:
    def records(some: list[str], *, strict: bool) -> Iterator[tuple[int, list[str]]]:
        ended = (line + "\n" for line in some)
        reader, start = csv.reader(ended, delimiter=mark, skipinitialspace=True, strict=strict), 1
        for cells in reader:
            if cells:
                yield start, cells
            start = reader.line_num + 1

    try:
        try:
            return list(records(lines, strict=True))
        except csv.Error:  # A stray quote must not swallow the lines after it.
            return [
                (number, cells)
                for number, line in enumerate(lines, start=1)
                for _, cells in records([line], strict=False)
            ]
    except (csv.Error, ValueError):  # Python 3.13 refuses some separators.
        raise InputError(_UNREADABLE) from None


def _workbook_sheets(data: bytes) -> list[Sheet]:
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(_unpacked(data), read_only=True, data_only=True)
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            if len(shown) > _MAX_SHEETS:
                raise InputError("A workbook has at most %d sheets.", _MAX_SHEETS)
            walked = itertools.count()
            return [
                _unwrapped(Sheet(_rows(_values(sheet, walked)), sheet.title, sheet is book.active))
                for sheet in shown
            ]
    except InputError:
        raise
    except Exception:  # A broken workbook can fail in any of its parsers.
        raise InputError(_UNREADABLE) from None


def _values(sheet: Any, walked: Iterator[int]) -> Iterator[tuple[int, Sequence[object]]]:
    """Empty rows take no bytes but some time, so all sheets share a count of them."""
    empty = None  # openpyxl gives one tuple for all the rows that a file leaves out.
    for number, row in enumerate(sheet.iter_rows(1, _LAST_ROW, 1, _MAX_COLUMNS), start=1):
        if next(walked) > 2 * _LAST_ROW:
            raise InputError(_TOO_MANY_ROWS)
        if row is empty:
            continue
        if any(cell.value is not None for cell in row):
            yield number, list(map(_as_shown, row))
        else:
            empty = row


def _as_shown(cell: Any) -> object:
    """A number in the format 00000 has leading zeros."""
    if type(cell.value) is int and re.fullmatch("0{2,30}", cell.number_format):
        return str(cell.value).zfill(len(cell.number_format))
    return cell.value


def _unpacked(data: bytes) -> io.BytesIO:
    """A copy without compression, since openpyxl would read past the sizes that parts declare."""
    copy, tags = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as plain:
        try:
            size = unpacked_size(packed)
        except InputError:
            raise InputError(_UNREADABLE) from None
        if size > _MAX_UNPACKED_BYTES:
            sentence = Phrase(
                "A workbook holds at most %d MB once unpacked. Copy the names into a new one.",
                _MAX_UNPACKED_BYTES // 1_000_000,
            )
            raise InputError(sentence)
        for part in packed.infolist():
            with packed.open(part) as stream:
                content = stream.read(part.file_size)
            # Each tag becomes an object, and entities can multiply any text.
            if (tags := tags + content.count(b"<")) > _MAX_TAGS:
                sentence = Phrase(
                    "A workbook holds at most %s XML tags. Copy the names into a new one.",
                    Numeral(_MAX_TAGS),
                )
                raise InputError(sentence)
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise InputError(_UNREADABLE)
            plain.writestr(part.filename, content)
    return copy
