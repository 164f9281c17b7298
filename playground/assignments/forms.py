"""The host's forms. Each `apply` runs in a change of the room."""

from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from playground.assignments.activity import revise
from playground.assignments.marks import Mark
from playground.assignments.models import MAX_COMMENT, MAX_POINTS, Assignment
from playground.assignments.submissions import locked_submission
from playground.classroom.formats.base import number_field
from playground.classroom.formats.deadlines import DeadlineField, in_zone, zone_field
from playground.classroom.state import RoomState
from playground.exercises.catalog import NAMES

_USUAL_POINTS = 10


class _WithDeadline(forms.Form):
    """`due` is in the browser's time zone, so a script fills in the stored one."""

    def add_deadline(self, label: str, hint: str = "", stored: datetime | None = None) -> None:
        self.fields |= {"due": DeadlineField(label, hint), "zone": zone_field()}
        if stored and not self.is_bound:
            self.fields["due"].widget.attrs["data-at"] = str(int(stored.timestamp()))

    @property
    def due(self) -> datetime | None:
        return in_zone(self.cleaned_data.get("due"), self.cleaned_data.get("zone", ""))


class AssignForm(_WithDeadline):
    def __init__(self, data: Any = None) -> None:
        super().__init__(data)
        self.fields["exercises"] = forms.MultipleChoiceField(
            label=_("Exercises"),
            choices=[(name, name) for name in NAMES],
            error_messages={"required": _("Choose at least one exercise.")},
        )
        self.fields["points"] = number_field(_("Points for each"), 1, MAX_POINTS, _USUAL_POINTS)
        self.add_deadline(_("Deadline"), _("In your time zone. Empty is no deadline."))

    def clean(self) -> None:
        if (due := self.due) and due < timezone.now():
            self.add_error("due", _("That deadline has passed already."))

    def apply(self, room: RoomState) -> None:
        """One that is assigned already keeps its terms, and a withdrawn one gets its work back."""
        assignments = Assignment.objects.filter(activity=(activity := revise(room)))
        terms = {"points": self.cleaned_data["points"], "due": self.due}
        for name in (each for each in NAMES if each in self.cleaned_data["exercises"]):
            assignments.get_or_create(activity=activity, exercise=name, defaults=terms)
            assignments.filter(exercise=name, withdrawn=True).update(withdrawn=False, **terms)


class TermsForm(_WithDeadline):
    def __init__(self, assignment: Assignment, data: Any = None) -> None:
        super().__init__(data)
        self._stored = Assignment.objects.filter(id=assignment.id)
        self.fields["points"] = number_field(_("Points"), 1, MAX_POINTS, assignment.points)
        hint = _("In your time zone. Empty is no deadline.")
        self.add_deadline(_("Deadline"), hint, assignment.due)

    def apply(self, room: RoomState) -> None:
        revise(room)
        self._stored.update(points=self.cleaned_data["points"], due=self.due, withdrawn=False)

    def withdraw(self, room: RoomState) -> None:
        revise(room)
        self._stored.update(withdrawn=True)


class CorrectionForm(_WithDeadline):
    """What the host says to one student's work."""

    def __init__(self, mark: Mark, student_id: int, data: Any = None) -> None:
        assignment, summary = mark
        super().__init__(data, auto_id=f"{assignment.exercise}-%s")
        self._assignment, self._student_id = assignment, student_id
        if assignment.due:
            own = mark.due if mark.is_extended else None
            self.add_deadline(_("Their own deadline"), _("Empty is the class’s."), own)
        corrected = summary.corrected_points
        self.fields["points"] = forms.DecimalField(
            label=_("Points"),
            help_text=_("Empty is what the checks give."),
            required=False,
            min_value=0,
            max_value=max(assignment.points, corrected or 0),
            decimal_places=2,
            initial=None if corrected is None else f"{corrected:g}",
        )
        self.fields["comment"] = forms.CharField(
            label=_("A comment, which the student sees"),
            required=False,
            max_length=MAX_COMMENT,
            initial=summary.comment,
        )

    def clean(self) -> None:
        if (due := self.due) and self._assignment.due and due < self._assignment.due:
            self.add_error("due", _("That is before the class’s deadline."))

    def apply(self, room: RoomState) -> None:
        revise(room)
        submission = locked_submission(self._assignment, room.student(self._student_id).id)
        points = self.cleaned_data["points"]
        submission.corrected_points = None if points is None else float(points)
        submission.extended_to, submission.comment = self.due, self.cleaned_data["comment"]
        if submission.checks or self.due or points is not None or submission.comment:
            submission.save()
        else:  # An empty row would count as the seat's work.
            submission.delete()
