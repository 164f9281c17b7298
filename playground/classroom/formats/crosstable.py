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


def _decided(ledger: Ledger) -> set[Bout]:
    """A bye counts once its round has been played, so that it is no head start."""
    open_rounds = {bout.round for bout in ledger.bouts if not (bout.voided or winner_of(bout))}
    won = (bout for bout in ledger.bouts if winner_of(bout))
    return {bout for bout in won if bout.second_id or bout.round not in open_rounds}


def crosstable(ledger: Ledger) -> Standings:
    system = ledger.options["system"]
    decided = _decided(ledger)
    wins = Counter(map(winner_of, decided))
    lines = []
    for entrant in ledger.entrants.values():
        own = [bout for bout in ledger.bouts_of[entrant.id] if bout in decided]
        counted = [bout for bout in own if system == "swiss" or winner_of(bout) == entrant.id]
        rivals = [each for bout in counted for each in bout.entrant_ids if each != entrant.id]
        tie_break = [] if system == "knockout" else [sum(wins[rival] for rival in rivals)]
        merit = (wins[entrant.id], *tie_break)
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
    columns = [
        Column(_("Points")),
        Column(_("Tie-break"), minor=True),
        Column(_("Matches"), minor=True),
    ]
    if system == "knockout":
        del columns[1]
    return Standings(columns, ranked_rows(ledger, lines), rule)
