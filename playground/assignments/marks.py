"""How a mark follows from a submission. None is stored, so a moved deadline counts at once."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import Literal, NamedTuple

from django.utils import timezone
from django.utils.formats import number_format

from playground.assignments.models import Assignment, Submission

State = Literal["untried", "tried", "done", "late"]


class Summary(NamedTuple):
    """The columns of a submission that a mark rests on. A class's rows are read without code."""

    checks: int = 0
    passed_at: datetime | None = None
    extended_to: datetime | None = None
    corrected_points: float | None = None
    comment: str = ""
    mistake: str = ""
    mistakes: str = ""


class Mark(NamedTuple):
    """One student's, in one assignment."""

    assignment: Assignment
    summary: Summary = Summary()

    @property
    def due(self) -> datetime | None:
        """An extension never shortens the class's time."""
        due, own = self.assignment.due, self.summary.extended_to
        return max(due, own) if due and own else due

    @property
    def is_extended(self) -> bool:
        return self.due != self.assignment.due

    @property
    def is_past_due(self) -> bool:
        return self.due is not None and timezone.now() > self.due

    @property
    def has_passed(self) -> bool:
        """In time or late."""
        return self.summary.passed_at is not None

    @property
    def state(self) -> State:
        if (passed_at := self.summary.passed_at) is None:
            return "tried" if self.summary.checks else "untried"
        return "late" if self.due and passed_at > self.due else "done"

    @property
    def is_corrected(self) -> bool:
        return self.summary.corrected_points is not None

    @property
    def points(self) -> float | None:
        """None if nothing was handed in."""
        if self.is_corrected:
            return self.summary.corrected_points
        if self.state == "untried":
            return None
        return self.assignment.points if self.state == "done" else 0

    @property
    def shown_points(self) -> str:
        return "–" if self.points is None else number_format(f"{self.points:g}")


def class_marks(assignments: Iterable[Assignment]) -> dict[Assignment, dict[int, Mark]]:
    """By student, for those who have a submission."""
    return _read(list(assignments))


def own_marks(assignments: Iterable[Assignment], student_id: int) -> list[Mark]:
    found = _read(list(assignments), student_id=student_id)
    return [marks.get(student_id, Mark(assignment)) for assignment, marks in found.items()]


def _read(assignments: list[Assignment], **only: int) -> dict[Assignment, dict[int, Mark]]:
    by_id, found = {each.id: each for each in assignments}, defaultdict[int, dict[int, Mark]](dict)
    rows = Submission.objects.filter(assignment__in=assignments, **only)
    for key, student, *columns in rows.values_list("assignment", "student", *Summary._fields):
        found[key][student] = Mark(by_id[key], Summary(*columns))
    return {each: found[each.id] for each in assignments}
