"""Results as files for spreadsheets: one row for each student and activity."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal

from django.utils.translation import gettext as _

from playground.classroom.formats import shown_title, stored_format
from playground.classroom.models import Student
from playground.classroom.results import Report

Cell = str | Decimal | date | None

WORKBOOK_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MONTH = (
    "jan(uary?)?|feb(ruary?)?|mar(ch)?|märz?|mrz|apr(il)?|ma[iy]|jun[ei]?|jul[iy]?|aug(ust)?"
    "|sep(t|tember)?|o[ck]t(ober)?|nov(ember)?|de[cz](ember)?"
)
# What a spreadsheet would run as a formula, or read as a number, a date or a truth value.
_NOT_PLAINLY_TEXT = re.compile(
    rf"[\W\d_].*|({_MONTH})[\W\d]*\d.*|true|false|wahr|falsch", re.IGNORECASE | re.DOTALL
)


class Verbatim(str):
    """A text that can be no formula, and gets no mark although it may be "2048"."""


def table_of(
    reports: Sequence[Report], students: Mapping[int, Student], origin: str
) -> list[list[Cell]]:
    labels = list(
        dict.fromkeys(each.label for report in reports for each in report.standings.columns)
    )
    heading = [_("Student"), _("Team"), _("No."), _("Activity"), _("Game"), _("Date"), _("Place")]
    heading += [*labels, _("Note"), _("Replays")]
    lists_names = any(each.listed_name not in ("", each.name) for each in students.values())
    table: list[list[Cell]] = [[*heading, _("On the class list")] if lists_names else [*heading]]
    for report in reports:
        activity = report.activity
        about: list[Cell] = [
            Decimal(report.number),
            shown_title(activity),
            Verbatim(stored_format(activity.format).game_title(activity.game)),
            activity.started.date(),
        ]
        for student, team, rest in _lines(report, students, labels, origin):
            line = [student.name, team, *about, *rest]
            table.append([*line, student.listed_name] if lists_names else line)
    return table


def _lines(
    report: Report, students: Mapping[int, Student], labels: Sequence[str], origin: str
) -> Iterator[tuple[Student, str, list[Cell]]]:
    """Each student with their team, and their cells from the place to the replays."""
    for row, _voided, replays in report.rows:
        figures = {
            column.label: round(Decimal(value), column.digits)
            for column, value in zip(report.standings.columns, row.cells, strict=True)
            if value is not None
        }
        place = None if row.place is None else Decimal(row.place)
        links = " ".join(origin + replay.url for replay in replays if replay.url)
        cells: list[Cell] = [place, *map(figures.get, labels), row.note, links]
        for student in row.students:
            yield students[student], row.name if row.is_team else "", cells
    note = report.absence
    for absent in report.absent:
        yield absent, "", [None, *[None] * len(labels), note, ""]


def as_csv(
    table: Sequence[Sequence[Cell]], *, decimal_comma: bool, encoding: str = "utf-8-sig"
) -> bytes:
    """Usually with a byte order mark, without which Excel misreads names."""

    def spelled(cell: Cell) -> str:
        if isinstance(cell, Decimal):
            return f"{cell:f}".replace(".", "," if decimal_comma else ".")
        if isinstance(cell, str):
            would_change = _NOT_PLAINLY_TEXT.fullmatch(cell) and not isinstance(cell, Verbatim)
            return f"'{cell}" if would_change else cell
        return "" if cell is None else cell.isoformat()

    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if decimal_comma else ",", quoting=csv.QUOTE_ALL)
    writer.writerows(map(spelled, row) for row in table)
    return text.getvalue().encode(encoding)


def as_workbook(table: Sequence[Sequence[Cell]], title: str = "", wide: str = "ADF") -> bytes:
    """`wide` has the letters of the columns with long texts."""
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title = title or _("Results")
    for number, row in enumerate(table, start=1):
        for column, value in enumerate(row, start=1):
            if isinstance(value, str):
                # As text, also where it starts with "=".
                sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("", value)).data_type = "s"
            else:
                sheet.cell(number, column, value)
    for letter in wide:
        sheet.column_dimensions[letter].width = 24
    sheet.freeze_panes = "B2"
    book.save(file)
    return file.getvalue()
