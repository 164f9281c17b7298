"""A tournament's standings."""

from collections import Counter

from django.utils.translation import gettext as _

from playground.classroom.models import Bout
from playground.classroom.snapshot import Ledger
from playground.classroom.standings import Column, Line, Merit, Standings, ranked_rows


def winner_of(bout: Bout) -> int | None:
    if bout.voided or bout.result is None or bout.result["winner"] is None:
        return None
    return bout.entrant_ids[int(bout.result["winner"])]


def is_drawn(bout: Bout) -> bool:
    return not bout.voided and bool(bout.result and bout.result.get("drawn"))


def is_unplayed(bout: Bout) -> bool:
    """One player ran out of time, and the other never came."""
    return not bout.voided and bool(bout.result and bout.result.get("unplayed"))


def merits(ledger: Ledger) -> dict[int, Merit]:
    """By entrant: points and, but for a knock-out, the tie-break."""
    system, decided = ledger.options["system"], _decided(ledger)
    points = _points(ledger, decided)
    if system == "knockout":
        return {entrant: (points[entrant],) for entrant in ledger.entrants}

    def tie_break(entrant: int) -> float:
        own = [bout for bout in ledger.bouts_of[entrant] if bout in decided]
        counted = [bout for bout in own if system == "swiss" or winner_of(bout) == entrant]
        return sum(points[each] for bout in counted for each in bout.entrant_ids if each != entrant)

    return {entrant: (points[entrant], tie_break(entrant)) for entrant in ledger.entrants}


def crosstable(ledger: Ledger) -> Standings:
    """A place takes a match won or drawn. Byes alone earn none."""
    decided, lines = _decided(ledger), []
    for entrant, merit in (figures := merits(ledger)).items():
        played = [bout for bout in ledger.bouts_of[entrant] if bout.second_id and bout in decided]
        has_scored = any(winner_of(bout) == entrant or is_drawn(bout) for bout in played)
        lines.append(
            Line(ledger.entrants[entrant], merit if has_scored else None, [*merit, len(played)])
        )
    rows = ranked_rows(ledger, lines)
    rows.sort(
        key=lambda row: (
            bool(row.place),
            ledger.competes(ledger.entrants[row.entrant]),
            figures[row.entrant],
        ),
        reverse=True,
    )
    rule, has_draws = _rule(ledger), any(map(is_drawn, decided))
    if has_draws:
        rule += " " + _("A draw is half a point.")
    columns = [
        Column(_("Points"), int(has_draws)),
        Column(_("Tie-break"), int(has_draws)),
        Column(_("Matches"), minor=True),
    ]
    if ledger.options["system"] == "knockout":
        del columns[1]
    return Standings(columns, rows, rule)


def _decided(ledger: Ledger) -> set[Bout]:
    """A bye counts once its round has been played, so that it is no head start."""
    over = {bout for bout in ledger.bouts if winner_of(bout) or is_drawn(bout)}
    open_rounds = {
        bout.round
        for bout in ledger.bouts
        if not (bout.voided or bout in over or is_unplayed(bout))
    }
    return {bout for bout in over if bout.second_id or bout.round not in open_rounds}


def _points(ledger: Ledger, decided: set[Bout]) -> dict[int, float]:
    system = ledger.options["system"]
    if system == "knockout":  # A round that was missed counts as a bye, once the next is won.
        won = {winner_of(bout): bout.round for bout in ledger.bouts if bout in decided}
        return {entrant: won.get(entrant, 0) for entrant in ledger.entrants}
    wins = Counter(winner_of(bout) for bout in decided if bout.second_id)
    draws = Counter(each for bout in decided if is_drawn(bout) for each in bout.entrant_ids)
    byes = Counter(bout.first_id for bout in decided if bout.second_id is None)
    if "owed" in ledger.progress:
        due = _byes_due(ledger)
        byes = byes & due if ledger.progress["owed"] or ledger.unsettled else due
    return {
        each: wins[each] + byes[each] + (draws[each] / 2 if draws else 0)
        for each in ledger.entrants
    }


def _byes_due(ledger: Ledger) -> Counter[int]:
    """In a round robin, so that all can reach the same total however often they sit out.

    There is one for each opponent who stays away, and one for everybody in an odd field.
    """
    away, due = set(ledger.progress["away"]), Counter[int]()
    for entrant, own in ledger.bouts_of.items():
        missed = away.difference(*(bout.entrant_ids for bout in own))
        due[entrant] = len(ledger.entrants) % 2 + (0 if entrant in away else len(missed))
    return due


def _rule(ledger: Ledger) -> str:
    system = ledger.options["system"]
    if system == "robin" and ledger.progress.get("away"):
        return _(
            "A win is a point, also against whoever stays away. Ties go by the points of those "
            "beaten."
        )
    return {
        "swiss": _("A win or a bye is a point. Ties go by the opponents’ points."),
        "robin": _("A win or a bye is a point. Ties go by the points of those beaten."),
        "knockout": _("Whoever loses is out. A bye counts as a win."),
    }[system]
