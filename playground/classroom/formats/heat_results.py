"""Places and points in a shoot-out. While a heat runs, they are those of the moment."""

from django.utils.translation import gettext as _

from playground.classroom.bot_failures import failure_note
from playground.classroom.formats.base import score_of
from playground.classroom.models import Bout
from playground.classroom.snapshot import Ledger
from playground.classroom.standings import (
    Column,
    Glances,
    Line,
    Merit,
    Standings,
    places_of,
    ranked_rows,
)


def bouts_in(ledger: Ledger, heat: int) -> list[Bout]:
    return [bout for bout in ledger.bouts if bout.round == heat]


def places_in(ledger: Ledger, heat: int, glances: Glances) -> dict[int, int]:
    """By entrant. One of our agents has the place that it would have taken."""
    merits = {
        bout.first_id: merit
        for bout in bouts_in(ledger, heat)
        if ledger.competes(ledger.entrants[bout.first_id])
        and (merit := _merit(ledger, bout, glances))
    }
    return places_of(merits, marks=[key for key in merits if ledger.entrants[key].agent])


def of_heat(ledger: Ledger, heat: int) -> Standings:
    """Of one that is over."""
    played = [(ledger.entrants[bout.first_id], bout) for bout in bouts_in(ledger, heat)]
    lines = [
        Line(entrant, _merit(ledger, bout, {}), [score_of(bout, {})], failure_note(bout))
        for entrant, bout in played
        if not ledger.has_left(entrant)
    ]
    return Standings([Column(_("Score"))], ranked_rows(ledger, lines))


def overall(ledger: Ledger, glances: Glances) -> Standings:
    heats = range(1, ledger.progress["heat"] + 1)
    by_place = dict(enumerate(ledger.options["points"], start=1))
    places = [places_in(ledger, heat, glances) for heat in heats]
    lines = []
    for entrant in ledger.entrants.values():
        points = [
            by_place.get(each[entrant.id], 0) if entrant.id in each else None for each in places
        ]
        counted = [bout for bout in ledger.bouts_of[entrant.id] if not bout.voided]
        merit = (sum(filter(None, points)), sum(score_of(bout, glances) for bout in counted))
        has_played = any(each is not None for each in points)
        note = next(filter(None, map(failure_note, reversed(counted))), "")
        lines.append(Line(entrant, merit if has_played else None, [*merit, *points], note))
    columns = [Column(_("Points")), Column(_("Total score"))]
    columns += [Column(_("Heat %d") % heat, minor=True) for heat in heats]
    rule = _(
        "Equals in a heat share the better place and its points. Equal points go by total score."
    )
    return Standings(columns, ranked_rows(ledger, lines), rule)


def _merit(ledger: Ledger, bout: Bout, glances: Glances) -> Merit | None:
    """Whoever reached the target comes first, by fewest moves. Nothing scored, nothing earned."""
    score, target = score_of(bout, glances), ledger.options["tile"]
    if bout.voided or not score:
        return None
    if bout.result and 0 < target <= bout.result["tile"]:
        return (1, -bout.result["moves"], score)
    return (0, 0, score)
