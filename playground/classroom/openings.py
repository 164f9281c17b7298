"""The card with an activity's rule, and the countdown before it or its next round.

Nothing of what is announced exists until the countdown ends, so no clock or game can run early.
Each function that changes the room runs in a change of it, and raises Refusal.
"""

import time

from django.db import transaction
from msgspec.structs import replace

from games.core import InputError, Json
from playground.classroom import activities
from playground.classroom.formats import format_of, stored_format
from playground.classroom.models import LESSON
from playground.classroom.state import Opening, RoomState
from playground.common.errors import Refusal
from playground.common.languages.text import stored

_OVERDUE_SECONDS = 5
"""A countdown that ended so long ago ended while the server was off or asleep."""


def announce(room: RoomState, format_name: str, game: str, title: str, options: Json) -> None:
    """Ends the current activity, and shows the new one's card until the host starts it."""
    if room.current:
        activities.end(room.current)
    activities.clear_wall(room)
    activities.set_paused(room, False)
    room.update(pushed_page=None)
    room.set_opening(Opening(format_name, game, title, options))


def cancel(room: RoomState) -> None:
    room.set_opening(None)


def count_down(room: RoomState) -> None:
    """To what is announced, or else to the running activity's next round."""
    if (opening := room.opening) is None:
        activity = activities.running(room)
        opening = format_of(activity).next_round(activity)
    elif not opening.is_round:
        stored_format(opening.format).check_start(room, opening.game, opening.options)
    if opening.begins_at is None:
        activities.set_paused(room, False)
        room.set_opening(opening.counting_down())


def begin(room: RoomState) -> None:
    """At once, however far the countdown has come."""
    if (opening := room.opening) is None:
        raise Refusal("stale", "The activity has moved on since then.")
    cancel(room)
    rules = stored_format(opening.format)
    if opening.is_round:
        rules.host_command(room, activities.running(room), "next", None)
    else:
        activities.begin(room, rules, opening.game, opening.title, opening.options)


def is_due(room: RoomState) -> bool:
    """Whether `advance` has something to do."""
    if (opening := room.opening) is None:
        return False
    is_counted = opening.begins_at is not None and (room.model.paused or not opening.seconds_left)
    return is_counted or _is_obsolete(room, opening)


def advance(room: RoomState) -> None:
    """Begins what was counted down to. If that cannot be, the card comes back."""
    if (opening := room.opening) is None:
        return
    card = replace(opening, begins_at=None)
    is_missed = room.model.paused or time.time() - (opening.begins_at or 0) > _OVERDUE_SECONDS
    if _is_obsolete(room, opening) or (is_missed and opening.is_round):
        cancel(room)
    elif is_missed:
        room.set_opening(card)
    else:
        try:
            with transaction.atomic():
                begin(room)
        except InputError as error:
            room.set_opening(replace(card, problem=stored(error.phrase)))


def _is_obsolete(room: RoomState, opening: Opening) -> bool:
    has_ended = opening.is_round and not (room.current and room.current.is_running)
    return has_ended or time.time() - opening.shown_at > LESSON.total_seconds()
