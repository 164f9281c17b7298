"""A room's marks: a row for each student, and the columns that its activities give."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from playground.classroom.formats import format_names, shown_title
from playground.classroom.models import Phase, Room, Student
from playground.classroom.names import alphabetical
from playground.classroom.results import mark_columns_of


class Heading(NamedTuple):
    title: str
    possible: Decimal
    rule: str
    is_open: bool


class Line(NamedTuple):
    """A mark is None where nothing was handed in."""

    student: Student
    marks: list[Decimal | None]
    notes: list[str]

    @property
    def total(self) -> Decimal | None:
        given = [mark for mark in self.marks if mark is not None]
        return sum(given, Decimal()).normalize() if given else None


@dataclass(frozen=True)
class Gradebook:
    headings: list[Heading]
    lines: list[Line]

    @property
    def possible(self) -> Decimal:
        return sum((each.possible for each in self.headings), Decimal()).normalize()

    def with_zeros(self) -> "Gradebook":
        """In which nothing handed in counts as 0."""
        lines = [
            line._replace(marks=[mark or Decimal() for mark in line.marks]) for line in self.lines
        ]
        return Gradebook(self.headings, lines)


def gradebook_of(room: Room) -> Gradebook:
    """In the active language. Seats that were removed have no row."""
    students = room.students.in_bulk()
    graded = room.activities.filter(format__in=format_names(lambda each: each.has_marks))
    headings, columns = [], []
    for activity, column in mark_columns_of(list(graded), students):
        title = shown_title(activity) if column.title == activity.title else column.title
        is_open = activity.phase != Phase.CLOSED
        headings.append(Heading(title, _points(column.possible), column.rule, is_open))
        columns.append(column)
    titles = distinct_titles([each.title for each in headings])
    enrolled = [each for each in students.values() if each.is_enrolled]
    lines = [
        Line(
            student,
            [
                _points(each.marks[student.id]) if student.id in each.marks else None
                for each in columns
            ],
            [each.notes.get(student.id, "") for each in columns],
        )
        for student in sorted(enrolled, key=lambda each: alphabetical(each.full_name))
    ]
    return Gradebook(
        [each._replace(title=title) for each, title in zip(headings, titles, strict=True)], lines
    )


def distinct_titles(titles: list[str]) -> list[str]:
    """A repeated one is numbered, so that a later column changes no earlier title."""
    taken: dict[str, None] = {}
    counts = Counter[str]()
    for title in titles:
        numbered = title
        while numbered in taken:
            counts[title] += 1
            numbered = f"{title} #{counts[title] + 1}"
        taken[numbered] = None
    return list(taken)


def _points(value: float) -> Decimal:
    return Decimal(f"{value:.2f}").normalize()
