"""Everyone plays one game as often as they like, with hints."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.core import Json, Seed
from playground.classroom import bouts
from playground.classroom.formats.base import Format, score_of
from playground.classroom.models import Bout, Entrant, Room
from playground.classroom.snapshot import Ledger, Snapshot
from playground.classroom.standings import Column, Glances, Line, Standings, ranked_rows
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame

MAX_GAMES_EACH = 30


class FreePlay(Format):
    name = "free"
    ranked = False

    def heading(self) -> str:
        return _("Free play")

    def summary(self) -> str:
        return _("Everyone plays as often as they like, with hints.")

    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        return teaching.fields(ranked=False)

    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        return teaching.setup(chosen, ranked=False)._asdict()

    def is_due(self, snapshot: Snapshot, ledger: Ledger, glances: Glances) -> bool:
        return bool(bouts.newcomers(snapshot, ledger))

    def advance(self, snapshot: Snapshot, ledger: Ledger) -> None:
        for student in bouts.newcomers(snapshot, ledger):
            bouts.open_bout(snapshot, ledger, [bouts.enter(ledger, student)], Seed.random())

    def student_command(
        self, snapshot: Snapshot, ledger: Ledger, student_id: int, name: str, value: Any
    ) -> None:
        entrant = ledger.by_student.get(student_id)
        if name != "again" or entrant is None:
            return super().student_command(snapshot, ledger, student_id, name, value)
        played = ledger.bouts_of[entrant.id]
        if len(played) >= MAX_GAMES_EACH:
            raise Refusal("forbidden", "You have played %d games here.", MAX_GAMES_EACH)
        if played[-1].result is not None:
            bouts.open_bout(snapshot, ledger, [entrant], Seed.random(), number=len(played))
        return None

    def standings(self, ledger: Ledger, glances: Glances) -> Standings:
        duels = bool(ledger.options["opponents"])
        lines = []
        for entrant in ledger.entrants.values():
            played = [bout for bout in ledger.bouts_of[entrant.id] if not bout.voided]
            wins = sum(bout.result["winner"] == 0 for bout in played if bout.result)
            best = wins if duels else max((score_of(bout, glances) for bout in played), default=0)
            lines.append(Line(entrant, (best,) if best else None, [best, len(played)]))
        columns = [Column(_("Wins") if duels else _("Best score")), Column(_("Games"), minor=True)]
        return Standings(columns, ranked_rows(ledger, lines), _("Just for fun: hints are allowed."))

    def headline(self, ledger: Ledger) -> str:
        return _("%d playing") % len(ledger.unsettled)

    def is_complete(self, ledger: Ledger) -> bool:
        return False

    def for_student(self, ledger: Ledger, entrant: Entrant | None) -> Json:
        played = ledger.bouts_of[entrant.id] if entrant else []
        return {"may_repeat": ledger.is_running and bool(played and played[-1].result)}

    def round_label(self, ledger: Ledger, bout: Bout) -> str:
        return _("Game %d") % (bout.round + 1)
