"""When two seats become one, so do their bots: every text and every score is kept."""

from typing import Any

from playground.bots.desks import version_of
from playground.bots.history import room_matches
from playground.bots.models import Desk
from playground.classroom.models import Student


def merge_desks(kept: Student, gone: Student, **_signal: Any) -> None:
    for desk in gone.desks.all():
        if own := kept.desks.filter(game=desk.game).first():
            _merge(own, desk)
        else:
            gone.desks.filter(id=desk.id).update(student=kept)


def _merge(own: Desk, other: Desk) -> None:
    """The other's versions get new numbers. The later draft stays one, the earlier is a version."""
    numbers = {
        version.number: version_of(own, version.text, version.language, version.created)
        for version in other.versions.all()
    }
    for run in other.runs.all():
        other.runs.filter(id=run.id).update(desk=own, source=numbers.get(run.source or 0))
    for match, seat, tally in list(room_matches(other)):
        match.tallies[str(seat)]["source"] = numbers.get(tally.source or 0)
        match.save(update_fields=["tallies"])
    earlier, later = sorted((own, other), key=lambda desk: desk.updated)
    version_of(own, earlier.draft, earlier.language, earlier.updated)
    own.draft, own.language = later.draft, later.language
    # An editor that is still open then keeps this draft before it saves its own.
    own.revision = 1 + max(own.revision, other.revision)
    own.seat_token = ""  # Its links are handed out anew.
    own.save()
    other.delete()
