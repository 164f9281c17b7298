"""A seated student on the exercise page. Their checks count for the room."""

import functools
from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from playground.assignments.marks import Mark, own_marks
from playground.assignments.models import Assignment
from playground.assignments.submissions import hand_in
from playground.classroom.models import Student
from playground.classroom.views.access import room_or_refusal, seated_student
from playground.common.errors import Refusal
from playground.exercises.exercise import Exercise
from playground.exercises.solvers import Attempt, Solver, Status
from playground.visitors.identity import visitor_id


@dataclass(frozen=True)
class SeatedSolver(Solver):
    student: Student

    @functools.cached_property
    def _assignments(self) -> dict[str, Assignment]:
        found = Assignment.objects.filter(activity__room=self.student.room_id)
        return {each.exercise: each for each in found}

    def admit(self, exercise: Exercise) -> None:
        """A withdrawn one too, so that an open page can still save."""
        if exercise.name not in self._assignments:
            raise Refusal("forbidden", "That exercise is not assigned in this room.")

    def record(self, attempt: Attempt) -> None:
        hand_in(self._assignments[attempt.exercise.name], self.student, attempt)

    def status(self, exercise: Exercise) -> Status:
        if (assignment := self._assignments[exercise.name]).withdrawn:
            return Status(_("Your host has withdrawn this exercise."))
        [mark] = own_marks([assignment], self.student.id)
        due = None if mark.has_passed or mark.is_past_due else mark.due
        return Status(_in_words(mark), due.timestamp() if due else None)

    def course_url(self) -> str:
        return reverse("classroom:lobby", args=[self.student.room_id])

    def url_of(self, exercise: Exercise) -> str | None:
        assignment = self._assignments.get(exercise.name)
        if assignment is None or assignment.withdrawn:
            return None
        return reverse("assignments:page", args=[self.student.room_id, exercise.name])


def _in_words(mark: Mark) -> str:
    most = mark.assignment.points
    points = {"most": most, "earned": mark.shown_points}
    if mark.is_corrected:
        return _("Your host has set your points: %(earned)s of %(most)d") % points
    if mark.state == "late":
        return _("Handed in late. Your host decides whether it counts.")
    if mark.state == "done":
        return ngettext("Handed in: %(most)d point.", "Handed in: %(most)d points.", most) % points
    if mark.is_past_due:
        return _("The deadline has passed. You can still hand it in late.")
    worth = ngettext("A pass earns %(most)d point", "A pass earns %(most)d points", most)
    return worth % points


def seated_solver(request: HttpRequest, room_id: str) -> SeatedSolver:
    return SeatedSolver(visitor_id(request), seated_student(request, room_or_refusal(room_id)))
