"""Places and points in a shoot-out. While a heat runs, they are those of the moment."""

from django.utils.translation import gettext as _

from playground.classroom.formats.base import score_of
from playground.classroom.matches import failure_note
from playground.classroom.models import Match
from playground.classroom.standings import (
    Column,
    Line,
    Merit,
    Standings,
    Summaries,
    places_of,
    ranked_rows,
)
from playground.classroom.state import ActivityState


def matches_in(activity: ActivityState, heat: int) -> list[Match]:
    return [match for match in activity.matches if match.round == heat]


def places_in(activity: ActivityState, heat: int, summaries: Summaries) -> dict[int, int]:
    """By entrant. One of our agents has the place that it would have taken."""
    merits = {
        match.first_id: merit
        for match in matches_in(activity, heat)
        if activity.competes(activity.entrants[match.first_id])
        and (merit := _merit(activity, match, summaries))
    }
    return places_of(merits, marks=[key for key in merits if activity.entrants[key].agent])


def of_heat(activity: ActivityState, heat: int) -> Standings:
    """Of one that is over."""
    played = [(activity.entrants[match.first_id], match) for match in matches_in(activity, heat)]
    lines = [
        Line(entrant, _merit(activity, match, {}), [score_of(match, {})], failure_note(match))
        for entrant, match in played
        if not activity.has_left(entrant)
    ]
    return Standings([Column(_("Score"))], ranked_rows(activity, lines))


def overall(activity: ActivityState, summaries: Summaries) -> Standings:
    heats = range(1, activity.progress["heat"] + 1)
    by_place = dict(enumerate(activity.options["points"], start=1))
    places = [places_in(activity, heat, summaries) for heat in heats]
    lines = []
    for entrant in activity.entrants.values():
        points = [
            by_place.get(each[entrant.id], 0) if entrant.id in each else None for each in places
        ]
        counted = [match for match in activity.matches_of[entrant.id] if not match.voided]
        merit = (sum(filter(None, points)), sum(score_of(match, summaries) for match in counted))
        has_played = any(each is not None for each in points)
        note = next(filter(None, map(failure_note, reversed(counted))), "")
        lines.append(Line(entrant, merit if has_played else None, [*merit, *points], note))
    columns = [Column(_("Points")), Column(_("Total score"))]
    columns += [Column(_("Heat %d") % heat, minor=True) for heat in heats]
    rule = _(
        "Equals in a heat share the better place and its points. Equal points go by total score."
    )
    return Standings(columns, ranked_rows(activity, lines), rule)


def _merit(activity: ActivityState, match: Match, summaries: Summaries) -> Merit | None:
    """Whoever reached the target comes first, by fewest moves. Nothing scored, nothing earned."""
    score, target = score_of(match, summaries), activity.options["tile"]
    if match.voided or not score:
        return None
    if match.result and 0 < target <= match.result["tile"]:
        return (1, -match.result["moves"], score)
    return (0, 0, score)
