"""Which of the bot editor's starters would give away an exercise that a visitor has to solve."""

from django.db.models import Q

from playground.assignments.activity import assigned_in
from playground.assignments.marks import own_marks
from playground.classroom.models import SeatStatus, Student

_SOLVED_BY_SEARCH = {
    "twenty48": {"evaluation", "expectimax"},
    "backgammon": {"expectimax"},
    "turns": {"minimax", "alpha-beta", "expectimax"},
}
"""By the folder in playground/bots/starters, the exercises that its search solves."""


def is_search_hidden(visitor: str, folder: str) -> bool:
    """Until their own deadline, outside the room too, and on a seat that they have just left."""
    seats = Student.objects.filter(
        Q(visitor_id=visitor) | Q(last_visitor=visitor),
        status__in=[SeatStatus.SEATED, SeatStatus.WAITING, SeatStatus.FREED],
    ).exclude(room__hosts=visitor)
    solved = _SOLVED_BY_SEARCH.get(folder, ())
    return any(
        not mark.is_past_due
        for seat, room in seats.values_list("id", "room")
        for mark in own_marks(assigned_in(room).filter(exercise__in=solved), seat)
    )
