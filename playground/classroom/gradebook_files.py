"""The gradebook as tables for a spreadsheet, Moodle and Canvas. docs/gradebook.md has their rules.

Both systems find a student by the ID, so a row without one is left out of their tables.
"""

import re

from django.utils.translation import gettext as _

from playground.classroom.export import Cell, Verbatim
from playground.classroom.gradebook import Gradebook, distinct_titles

MOODLE_MOST_POINTS = 100
CANVAS_ID_COLUMNS = ("ID", "SIS User ID", "SIS Login ID")
_CANVAS_RESERVED = re.compile(
    "Student|LastName|FirstName|ID|SIS User ID|SIS Login ID|Section|Integration ID|Root Account"
)
_CANVAS_TOTALS = re.compile("(Current|Final|Override) (?=Score|Points|Grade|Status)")
_CANVAS_ASSIGNMENT_NUMBER = re.compile(r"(?<=\s)\((\d+)\)$")
_CANVAS_POINTS = "Points Possible"


def spreadsheet_table(book: Gradebook, id_heading: str) -> list[list[Cell]]:
    table: list[list[Cell]] = [
        [_("Student"), id_heading or _("ID"), *(each.title for each in book.headings), _("Total")],
        [_("Points possible"), None, *(each.possible for each in book.headings), book.possible],
    ]
    for line in book.lines:
        table.append([line.student.full_name, line.student.identifier, *line.marks, line.total])
    has_identifiers = any(line.student.identifier for line in book.lines)
    return table if has_identifiers else [[row[0], *row[2:]] for row in table]


def moodle_table(book: Gradebook) -> list[list[Cell]]:
    """It has no row of points possible, so the titles name them. "-" is Moodle's "no grade"."""

    def escapes_nothing(text: str) -> str:
        return text.replace("\\", "/")  # PHP takes a backslash before a quote as an escape.

    titles = (f"{escapes_nothing(each.title)} (max. {each.possible:f})" for each in book.headings)
    table: list[list[Cell]] = [["Student", "ID", *map(_title, titles)]]
    for student, marks, _notes in book.lines:
        if student.identifier:
            cells = (Verbatim("-") if mark is None else mark for mark in marks)
            table.append([escapes_nothing(student.full_name), Verbatim(student.identifier), *cells])
    return table


def canvas_table(book: Gradebook, id_column: str) -> list[list[Cell]]:
    titles = distinct_titles([_canvas_title(each.title) for each in book.headings])
    table: list[list[Cell]] = [
        ["Student", *CANVAS_ID_COLUMNS, "Section", *map(_title, titles)],
        [_CANVAS_POINTS, None, None, None, None, *(each.possible for each in book.headings)],
    ]
    for student, marks, _notes in book.lines:
        if student.identifier:
            name = student.full_name.replace(_CANVAS_POINTS, _CANVAS_POINTS.lower())
            ids = (Verbatim(student.identifier * (each == id_column)) for each in CANVAS_ID_COLUMNS)
            table.append([name, *ids, None, *marks])
    return table


def likely_canvas_column(book: Gradebook, id_heading: str) -> str:
    """Canvas's own export has these headings."""
    if id_heading in CANVAS_ID_COLUMNS:
        return id_heading
    has_addresses = any("@" in line.student.identifier for line in book.lines)
    is_login = has_addresses or re.search("(?i)login|name|account", id_heading)
    return "SIS Login ID" if is_login else "SIS User ID"


def _canvas_title(title: str) -> str:
    """Canvas would skip a total, and take "Quiz (2)" for its assignment number 2."""
    title = _CANVAS_ASSIGNMENT_NUMBER.sub(r"[\1]", _CANVAS_TOTALS.sub(r"\1-", title))
    return f"{title} (Playground)" if _CANVAS_RESERVED.fullmatch(title) else title


def _title(title: str) -> str:
    """It becomes a column's name there, so it gets a mark only where it could be a formula."""
    return Verbatim(title) if title[:1].isalnum() else title
