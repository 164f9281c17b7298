"""Who works on an exercise, and on what terms."""

from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import get_language

from games.core import Json
from playground.classroom.models import Student
from playground.exercises.exercise import Exercise
from playground.exercises.models import Work


def active_language() -> str:
    """The one that the solver reads, as opposed to the one that they program in."""
    return get_language() or settings.LANGUAGE_CODE


class Attempt(NamedTuple):
    """One check. `language` is the programming language, and `verdict` is the judge's."""

    exercise: Exercise
    seed: str
    language: str
    text: str
    verdict: Json


class Status(NamedTuple):
    """What stands under the title. The page shows `due`, a timestamp, in the reader's zone."""

    text: str = ""
    due: float | None = None


@dataclass(frozen=True)
class Solver:
    """Someone alone. A room's assignments subclass this."""

    visitor: str
    student: Student | None = None

    @property
    def owner(self) -> Json:
        """As fields of Work."""
        return {"student": self.student} if self.student else {"visitor_id": self.visitor}

    def all_work(self) -> QuerySet[Work]:
        return Work.objects.filter(**self.owner)

    def admit(self, exercise: Exercise) -> None:
        """Raises Refusal if the exercise is not on offer."""

    def record(self, attempt: Attempt) -> None:
        """Runs in the check's transaction, and may raise Refusal. A page may repeat an attempt."""

    def status(self, exercise: Exercise) -> Status:
        return Status()

    def course_url(self) -> str:
        return reverse("exercises:course")

    def url_of(self, exercise: Exercise) -> str | None:
        """None if it is not on offer."""
        return reverse("exercises:page", args=[exercise.name])
