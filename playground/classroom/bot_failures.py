"""What went wrong with a student's bot in a bout, by the tally that its referee has stored."""

from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom.models import Bout


def never_moved(bout: Bout, seat: int = 0) -> bool:
    """A score proves nothing, since Pac-Man walks on by herself."""
    return seat in bout.programs and not _tally(bout, seat).get("moves")


def failure_note(bout: Bout, seat: int = 0) -> str:
    """Empty for a person, while the game goes on, and if the bot played for as long as it could."""
    result, tally = bout.result, _tally(bout, seat)
    if not (seat in bout.programs and result and result["forfeit"]) or result["winner"] == seat:
        return ""
    stopped, is_idle = tally.get("stopped"), never_moved(bout, seat)
    # In a duel that the host has cut short, it may never have been this seat's turn.
    if not (stopped or (is_idle and bout.second_id is None)):
        return ""
    if tally.get("crashes") and (is_idle or stopped == "failures"):
        return _("bot crashed")
    if stopped == "invalid" or (is_idle and tally.get("invalid")):
        return _("bot made invalid moves")
    if is_idle:
        return _("bot never started")
    return _("bot disconnected") if stopped == "absent" else _("bot ran out of time")


def _tally(bout: Bout, seat: int) -> Json:
    tally: Json = bout.tallies.get(str(seat), {})
    return tally
