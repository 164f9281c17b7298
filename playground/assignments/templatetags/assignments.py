"""What the exercise page for someone alone says about their rooms."""

from typing import Any

from django import template

from games.core import Json
from playground.assignments.models import Assignment
from playground.classroom.models import Room, SeatStatus
from playground.visitors.identity import visitor_id

register = template.Library()


@register.inclusion_tag("assignments/assigned_notice.html", takes_context=True)
def assigned_notice(context: Any, exercise: str) -> Json:
    """Work on this page earns no points, which a student must not learn after the deadline."""
    assigned = Assignment.objects.filter(exercise=exercise, withdrawn=False)
    rooms = Room.objects.filter(
        students__visitor=visitor_id(context["request"]),
        students__status=SeatStatus.SEATED,
        id__in=assigned.values("activity__room"),
    )
    return {"rooms": rooms, "exercise": exercise}
