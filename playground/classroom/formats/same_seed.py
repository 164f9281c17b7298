"""Everyone gets one attempt at the same dice, tiles or ghosts."""

import functools
from collections.abc import Iterator

from django import forms
from django.db import connection
from django.utils.translation import gettext as _

from games.core import Json
from playground.classroom import matches
from playground.classroom.formats.base import (
    Computation,
    Format,
    bank_field,
    players_field,
    score_of,
)
from playground.classroom.matches import failure_note, never_moved
from playground.classroom.models import Entrant, Match, Room
from playground.classroom.standings import Column, Line, Standings, Summaries, ranked_rows
from playground.classroom.state import ActivityState, RoomState
from playground.live.classroom_game import ClassroomGame, classroom_games
from playground.live.control import GameSummary
from playground.live.store import read_game

_LEAST_CHOICES = 8
"""Of an unfinished game. The first few plays are too easy to rank anyone by."""


class SameSeed(Format):
    name = "same"
    hides_boards = is_same_for_all = True
    voids_matches = False

    def heading(self) -> str:
        return _("Same dice, tiles or ghosts")

    def title(self, teaching: ClassroomGame) -> str:
        return teaching.same_seed_title()

    def description(self) -> str:
        return _("One attempt each, and the same luck for all.")

    def games(self) -> list[str]:
        return [teaching.name for teaching in classroom_games() if teaching.has_chance]

    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        return teaching.fields(ranked=True) | {"players": players_field(), "bank": bank_field()}

    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        own = {name: chosen[name] for name in ("players", "bank")}
        return teaching.setup(chosen, ranked=True)._asdict() | own

    def is_due(self, room: RoomState, activity: ActivityState, summaries: Summaries) -> bool:
        return bool(matches.newcomers(room, activity))

    def advance(self, room: RoomState, activity: ActivityState) -> None:
        for student in matches.newcomers(room, activity):
            matches.open_match(room, activity, [matches.enter(activity, student)], activity.seed)

    def figures(self, activity: ActivityState, summary: GameSummary) -> Json:
        return {
            "played_out": not summary.forfeit and activity.teaching.was_played_out(summary.state)
        }

    def computations(self, activity: ActivityState) -> Iterator[Computation]:
        for match in activity.matches if activity.teaching.grades_mistakes else ():
            if match.game_id and match.result and "choices" not in match.result:
                grading = functools.partial(_mistakes, activity.teaching, match.game_id)
                yield Computation(
                    f"grade {match.id}", grading, functools.partial(_store_grade, match.id)
                )

    def standings(self, activity: ActivityState, summaries: Summaries) -> Standings:
        played = [(activity.entrants[match.first_id], match) for match in activity.matches]
        if not activity.teaching.grades_mistakes:
            lines = [_by_score(entrant, match, summaries) for entrant, match in played]
            return Standings(
                [Column(_("Score"))], ranked_rows(activity, lines), _("Ranked by score.")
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
        lines = [_by_mistakes(entrant, match) for entrant, match in played]
        return Standings(columns, ranked_rows(activity, lines), rule)

    def for_student(self, activity: ActivityState, entrant: Entrant | None) -> Json:
        if activity.teaching.grades_mistakes:
            return {"note": _("The best moves win, not the luckiest. Play to the end.")}
        return {"note": _("One attempt. The highest score wins.")}


def _by_score(entrant: Entrant, match: Match, summaries: Summaries) -> Line:
    score = score_of(match, summaries)
    return Line(
        entrant, (score,) if score and not never_moved(match) else None, [score], _state_note(match)
    )


def _by_mistakes(entrant: Entrant, match: Match) -> Line:
    """Nothing shows before the game is over: each move's cost would be advice."""
    result = match.result or {}
    if not result.get("choices") or never_moved(match):
        return Line(entrant, None, [None] * 4, _state_note(match))
    loss, (own, other) = round(result["loss"] / result["choices"], 4), result["scores"]
    cells = [loss, result["loss"], result["choices"], own - other]
    is_ranked = result["played_out"] or result["choices"] >= _LEAST_CHOICES
    return Line(
        entrant, (result["played_out"], -loss) if is_ranked else None, cells, _state_note(match)
    )


def _state_note(match: Match) -> str:
    if match.result is None or match.result["played_out"]:
        return ""
    return failure_note(match) or _("unfinished")


def _mistakes(teaching: ClassroomGame, game_id: str) -> Iterator[float]:
    try:
        game, log = read_game(game_id)
    finally:
        connection.close()
    yield from teaching.mistakes(game.settings, log)


def _store_grade(match_id: int, activity: ActivityState, losses: list[float]) -> None:
    match = activity.match(match_id)
    match.result = (match.result or {}) | {"loss": round(sum(losses), 4), "choices": len(losses)}
    match.save(update_fields=["result"])
