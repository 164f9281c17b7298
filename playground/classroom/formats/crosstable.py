"""A tournament's standings."""

from collections import Counter

from django.utils.translation import gettext as _

from playground.classroom.models import Bout
from playground.classroom.snapshot import Ledger
from playground.classroom.standings import Column, Line, Standings, ranked_rows


def winner_of(bout: Bout) -> int | None:
    if bout.voided or bout.result is None or bout.result["winner"] is None:
        return None
    return bout.entrant_ids[int(bout.result["winner"])]


def is_drawn(bout: Bout) -> bool:
    return not bout.voided and bool(bout.result and bout.result.get("drawn"))


def _decided(ledger: Ledger) -> set[Bout]:
    """A bye counts once its round has been played, so that it is no head start."""
    over = {bout for bout in ledger.bouts if winner_of(bout) or is_drawn(bout)}
    open_rounds = {bout.round for bout in ledger.bouts if not (bout.voided or bout in over)}
    return {bout for bout in over if bout.second_id or bout.round not in open_rounds}


def crosstable(ledger: Ledger) -> Standings:
    system = ledger.options["system"]
    decided = _decided(ledger)
    wins = Counter(map(winner_of, decided))
    draws = Counter(each for bout in decided if is_drawn(bout) for each in bout.entrant_ids)
    points = {each: wins[each] + (draws[each] / 2 if draws else 0) for each in ledger.entrants}
    lines = []
    for entrant in ledger.entrants.values():
        own = [bout for bout in ledger.bouts_of[entrant.id] if bout in decided]
        counted = [bout for bout in own if system == "swiss" or winner_of(bout) == entrant.id]
        rivals = [each for bout in counted for each in bout.entrant_ids if each != entrant.id]
        tie_break = [] if system == "knockout" else [sum(points[rival] for rival in rivals)]
        merit = (points[entrant.id], *tie_break)
        lines.append(
            Line(
                entrant,
                merit if decided else None,
                [*merit, sum(bout.second_id is not None for bout in own)],
            )
        )
    rule = {
        "swiss": _("A win or a bye is a point. Ties go by the opponents’ points."),
        "robin": _("A win or a bye is a point. Ties go by the points of those beaten."),
        "knockout": _("Whoever loses is out. A bye counts as a win."),
    }[system]
    if draws:
        rule += " " + _("A draw is half a point.")
    digits = int(bool(draws))
    columns = [
        Column(_("Points"), digits),
        Column(_("Tie-break"), digits, minor=True),
        Column(_("Matches"), minor=True),
    ]
    if system == "knockout":
        del columns[1]
    return Standings(columns, ranked_rows(ledger, lines), rule)
