"""Everyone gets one attempt at the same dice, tiles or ghosts."""

import functools
from collections.abc import Iterator

from django import forms
from django.db import connection
from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom import bouts
from playground.classroom.bot_failures import failure_note, never_moved
from playground.classroom.formats.base import Chore, Format, bank_field, players_field, score_of
from playground.classroom.models import Bout, Entrant, Room
from playground.classroom.snapshot import Ledger, Snapshot
from playground.classroom.standings import Column, Glances, Line, Standings, ranked_rows
from playground.live.classroom_game import ClassroomGame, classroom_games
from playground.live.store import read_game
from playground.live.supervision import GameSummary

_LEAST_CHOICES = 8
"""Of an unfinished game. The first few plays are too easy to rank anyone by."""


class SameSeed(Format):
    name = "same"
    hides_boards = is_same_for_all = True
    voids_bouts = False

    def heading(self) -> str:
        return _("Same dice, tiles or ghosts")

    def title(self, teaching: ClassroomGame) -> str:
        return teaching.same_seed_title()

    def summary(self) -> str:
        return _("One attempt each, and the same luck for all.")

    def games(self) -> list[str]:
        return [teaching.name for teaching in classroom_games() if teaching.has_chance]

    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        return teaching.fields(ranked=True) | {"players": players_field(), "bank": bank_field()}

    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        own = {name: chosen[name] for name in ("players", "bank")}
        return teaching.setup(chosen, ranked=True)._asdict() | own

    def is_due(self, snapshot: Snapshot, ledger: Ledger, glances: Glances) -> bool:
        return bool(bouts.newcomers(snapshot, ledger))

    def advance(self, snapshot: Snapshot, ledger: Ledger) -> None:
        for student in bouts.newcomers(snapshot, ledger):
            bouts.open_bout(snapshot, ledger, [bouts.enter(ledger, student)], ledger.seed)

    def figures(self, ledger: Ledger, glance: GameSummary) -> Json:
        return {"played_out": not glance.forfeit and ledger.teaching.was_played_out(glance.state)}

    def chores(self, ledger: Ledger) -> Iterator[Chore]:
        for bout in ledger.bouts if ledger.teaching.grades_mistakes else ():
            if bout.game_id and bout.result and "choices" not in bout.result:
                grading = functools.partial(_mistakes, ledger.teaching, bout.game_id)
                yield Chore(f"grade {bout.id}", grading, functools.partial(_store_grade, bout.id))

    def standings(self, ledger: Ledger, glances: Glances) -> Standings:
        played = [(ledger.entrants[bout.first_id], bout) for bout in ledger.bouts]
        if not ledger.teaching.grades_mistakes:
            lines = [_by_score(entrant, bout, glances) for entrant, bout in played]
            return Standings(
                [Column(_("Score"))], ranked_rows(ledger, lines), _("Ranked by score.")
            )
        columns = [
            Column(_("Equity lost a move"), 4),
            Column(_("Equity lost"), 3, minor=True),
            Column(_("Moves"), minor=True),
            Column(_("Points won"), minor=True),
        ]
        rule = _(
            "Ranked by equity lost a move, not by who won. Games that were played to the end "
            "come first."
        )
        lines = [_by_mistakes(entrant, bout) for entrant, bout in played]
        return Standings(columns, ranked_rows(ledger, lines), rule)

    def for_student(self, ledger: Ledger, entrant: Entrant | None) -> Json:
        if ledger.teaching.grades_mistakes:
            return {"note": _("The best moves win, not the luckiest. Play to the end.")}
        return {"note": _("One attempt. The highest score wins.")}


def _by_score(entrant: Entrant, bout: Bout, glances: Glances) -> Line:
    score = score_of(bout, glances)
    return Line(
        entrant, (score,) if score and not never_moved(bout) else None, [score], _state_note(bout)
    )


def _by_mistakes(entrant: Entrant, bout: Bout) -> Line:
    """Nothing shows before the game is over: each move's cost would be advice."""
    result = bout.result or {}
    if not result.get("choices") or never_moved(bout):
        return Line(entrant, None, [None] * 4, _state_note(bout))
    loss, (own, other) = round(result["loss"] / result["choices"], 4), result["scores"]
    cells = [loss, result["loss"], result["choices"], own - other]
    is_ranked = result["played_out"] or result["choices"] >= _LEAST_CHOICES
    return Line(
        entrant, (result["played_out"], -loss) if is_ranked else None, cells, _state_note(bout)
    )


def _state_note(bout: Bout) -> str:
    if bout.result is None or bout.result["played_out"]:
        return ""
    return failure_note(bout) or _("unfinished")


def _mistakes(teaching: ClassroomGame, game_id: str) -> Iterator[float]:
    try:
        game, log = read_game(game_id)
    finally:
        connection.close()
    yield from teaching.mistakes(game.settings, log)


def _store_grade(bout_id: int, ledger: Ledger, losses: list[float]) -> None:
    bout = ledger.bout(bout_id)
    bout.result = (bout.result or {}) | {"loss": round(sum(losses), 4), "choices": len(losses)}
    bout.save(update_fields=["result"])
