"""A tournament's standings."""

from collections import Counter

from django.utils.translation import gettext as _

from playground.classroom.models import Match
from playground.classroom.standings import Column, Merit, Placing, Standings, rank
from playground.classroom.state import ActivityState


def winner_of(match: Match) -> int | None:
    if match.voided or match.result is None or match.result["winner"] is None:
        return None
    return match.entrant_ids[int(match.result["winner"])]


def is_drawn(match: Match) -> bool:
    return not match.voided and bool(match.result and match.result.get("drawn"))


def is_unplayed(match: Match) -> bool:
    """One player ran out of time, and the other never came."""
    return not match.voided and bool(match.result and match.result.get("unplayed"))


def merits(activity: ActivityState) -> dict[int, Merit]:
    """By entrant: points and, but for a knock-out, the tie-break."""
    system, decided = activity.options["system"], _decided(activity)
    points = _points(activity, decided)
    if system == "knockout":
        return {entrant: (points[entrant],) for entrant in activity.entrants}

    def tie_break(entrant: int) -> float:
        own = [match for match in activity.matches_of[entrant] if match in decided]
        counted = [match for match in own if system == "swiss" or winner_of(match) == entrant]
        players = (each for match in counted for each in match.entrant_ids)
        return sum(points[each] for each in players if each != entrant)

    return {entrant: (points[entrant], tie_break(entrant)) for entrant in activity.entrants}


def crosstable(activity: ActivityState) -> Standings:
    """A place takes a match won or drawn. Byes alone earn none."""
    decided, placings = _decided(activity), []
    for entrant, merit in (figures := merits(activity)).items():
        own = activity.matches_of[entrant]
        played = [match for match in own if match.second_id and match in decided]
        has_scored = any(winner_of(match) == entrant or is_drawn(match) for match in played)
        cells = [*merit, len(played)]
        placings.append(Placing(activity.entrants[entrant], merit if has_scored else None, cells))
    rule, has_draws = _rule(activity), any(map(is_drawn, decided))
    if has_draws:
        rule += " " + _("A draw is half a point.")
    columns = [
        Column(_("Points"), int(has_draws)),
        Column(_("Tie-break"), int(has_draws)),
        Column(_("Matches"), minor=True),
    ]
    if activity.options["system"] == "knockout":
        del columns[1]
    standings = rank(activity, placings, columns, rule)
    standings.rows.sort(
        key=lambda row: (
            bool(row.place),
            activity.competes(activity.entrants[row.entrant]),
            figures[row.entrant],
        ),
        reverse=True,
    )
    return standings


def _decided(activity: ActivityState) -> set[Match]:
    """A bye counts once its round has been played, so that it is no head start."""
    over = {match for match in activity.matches if winner_of(match) or is_drawn(match)}
    open_rounds = {
        match.round
        for match in activity.matches
        if not (match.voided or match in over or is_unplayed(match))
    }
    return {match for match in over if match.second_id or match.round not in open_rounds}


def _points(activity: ActivityState, decided: set[Match]) -> dict[int, float]:
    system = activity.options["system"]
    if system == "knockout":  # A round that was missed counts as a bye, once the next is won.
        won = {winner_of(match): match.round for match in activity.matches if match in decided}
        return {entrant: won.get(entrant, 0) for entrant in activity.entrants}
    wins = Counter(winner_of(match) for match in decided if match.second_id)
    draws = Counter(each for match in decided if is_drawn(match) for each in match.entrant_ids)
    byes = Counter(match.first_id for match in decided if match.second_id is None)
    if "owed" in activity.progress:
        due = _byes_due(activity)
        byes = byes & due if activity.progress["owed"] or activity.unfinished else due
    return {
        each: wins[each] + byes[each] + (draws[each] / 2 if draws else 0)
        for each in activity.entrants
    }


def _byes_due(activity: ActivityState) -> Counter[int]:
    """In a round robin, so that all can reach the same total however often they sit out.

    There is one for each opponent who stays away, and one for everybody in an odd field.
    """
    away, due = set(activity.progress["away"]), Counter[int]()
    for entrant, own in activity.matches_of.items():
        missed = away.difference(*(match.entrant_ids for match in own))
        due[entrant] = len(activity.entrants) % 2 + (0 if entrant in away else len(missed))
    return due


def _rule(activity: ActivityState) -> str:
    system = activity.options["system"]
    if system == "robin" and activity.progress.get("away"):
        return _(
            "A win is a point, also against whoever stays away. Ties go by the points of those "
            "beaten."
        )
    return {
        "swiss": _("A win or a bye is a point. Ties go by the opponents’ points."),
        "robin": _("A win or a bye is a point. Ties go by the points of those beaten."),
        "knockout": _("Whoever loses is out. A bye counts as a win."),
    }[system]
