"""A room's exercises as one background activity, which lasts as long as the room."""

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from playground.assignments.marks import Mark, class_marks
from playground.assignments.models import Assignment
from playground.classroom import activities
from playground.classroom.formats.base import Format
from playground.classroom.models import Activity
from playground.classroom.standings import MarkColumn, Scores, Standings
from playground.classroom.state import ActivityState, RoomState
from playground.live.classroom_game import ClassroomGame


class Exercises(Format):
    """It has no game and no entrants. Its `progress` counts the host's changes as `revision`."""

    name = "exercises"
    heading = gettext_lazy("Exercises")
    ranked = voids_matches = becomes_current = has_standings = False
    has_marks = True

    def game_title(self, game: str) -> str:
        return str(self.heading)

    def usual_title(self, game: str) -> str:
        return str(self.heading)

    def suits(self, descriptor: ClassroomGame) -> bool:
        return False

    def page_of(self, activity: Activity) -> str:
        return reverse("assignments:overview", args=[activity.room_id])

    def lobby_part(self, activity: Activity) -> str:
        path = reverse("assignments:own_list", args=[activity.room_id])
        return f"{path}?revision={activity.progress['revision']}"

    def standings(self, activity: ActivityState, scores: Scores) -> Standings:
        return Standings([], [])

    def mark_columns(self, activity: ActivityState, standings: Standings) -> list[MarkColumn]:
        rule = _("All points for passing every check by the deadline, unless you set the mark.")
        return [
            MarkColumn(
                assignment.title,
                assignment.points,
                {key: mark.points for key, mark in marks.items() if mark.points is not None},
                rule,
                {key: note for key, mark in marks.items() if (note := _note(mark))},
            )
            for assignment, marks in class_marks(assigned_in(activity.model.room_id)).items()
        ]


def _note(mark: Mark) -> str:
    if mark.is_corrected:
        return _("set by you")
    return _("done late") if mark.state == "late" else ""


def assigned_in(room_id: str) -> QuerySet[Assignment]:
    return Assignment.objects.filter(activity__room=room_id, withdrawn=False)


def revise(room: RoomState) -> Activity:
    """In a change of the room: tells the lobbies. The first change makes the activity."""
    kind = Exercises()
    found = (each.model for each in room.background if each.model.format == kind.name)
    activity = next(found, None) or activities.create(
        room.model, kind, kind.name, kind.usual_title(""), {}
    )
    activity.progress["revision"] = activity.progress.get("revision", 0) + 1
    activity.save(update_fields=["progress"])
    return activity
