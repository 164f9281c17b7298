"""Students' code as their host reads it: on a page, and as files."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal, NamedTuple

from django.utils.text import slugify
from django.utils.translation import gettext as _

from playground.assignments.grid import enrolled
from playground.assignments.models import Submission
from playground.bots.models import Language
from playground.classroom.export import Cell, as_csv
from playground.classroom.models import Room, Student
from playground.exercises.exercise import SUFFIXES
from playground.exercises.models import Work


class Code(NamedTuple):
    kind: Literal["passed", "checked", "draft"]
    language: str
    text: str
    at: datetime

    @property
    def label(self) -> str:
        return {
            "passed": _("The code that passed first"),
            "checked": _("The code of the latest check"),
            "draft": _("In the editor now"),
        }[self.kind]

    @property
    def language_name(self) -> str:
        return Language(self.language).label


def code_of(student: Student) -> dict[str, list[Code]]:
    """By exercise, what counts first. No text comes twice."""
    found: list[tuple[str, Code]] = []
    submissions = Submission.objects.filter(student=student).select_related("assignment")
    for each in submissions:
        exercise = each.assignment.exercise
        if each.passed_at:
            code = Code("passed", each.passed_language, each.passed_text, each.passed_at)
            found.append((exercise, code))
        if each.checked_at:
            found.append((exercise, Code("checked", each.language, each.text, each.checked_at)))
    for work in Work.objects.filter(student=student):
        found.append((work.exercise, Code("draft", work.language, work.draft, work.updated)))
    by_exercise: dict[str, list[Code]] = {}
    for exercise, code in found:
        codes = by_exercise.setdefault(exercise, [])
        if all(code.text != each.text for each in codes):
            codes.append(code)
    return by_exercise


def room_files(room: Room) -> Iterator[tuple[str, str | bytes]]:
    """A folder for each exercise and student, as programs that compare solutions take them."""
    table: list[list[Cell]] = [["name", "exercise", "file", "saved"]]
    for student in enrolled(room):
        name = student.full_name
        # The number keeps apart names that differ only in what a file system cannot hold.
        folder = f"{student.id}-{slugify(name, allow_unicode=True)[:40]}".rstrip("-")
        for exercise, codes in code_of(student).items():
            for code in codes:
                path = f"{exercise}/{folder}/{code.kind}{SUFFIXES[code.language]}"
                table.append([name, exercise, path, code.at.isoformat(timespec="seconds")])
                yield path, code.text
    yield "files.csv", as_csv(table, decimal_comma=False)
