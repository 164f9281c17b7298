"""Everyone gets one attempt at the same dice, tiles or ghosts."""

import functools
from collections.abc import Iterator

from django import forms
from django.db import connection
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.core import Json
from playground.classroom.formats.base import Computation, Format, bank_field, players_field
from playground.classroom.matches import failure_note, never_moved, open_match, score_of
from playground.classroom.models import Entrant, Match, Room
from playground.classroom.standings import Column, Placing, Scores, Standings, rank
from playground.classroom.state import ActivityState, RoomState
from playground.live.classroom_game import ClassroomGame, get_classroom_game
from playground.live.control import GameSummary
from playground.live.store import read_game

_LEAST_CHOICES = 8
"""What an unfinished game needs for a place. The first few plays are too easy to rank by."""


class SameSeed(Format):
    name = "same"
    heading = gettext_lazy("Same dice, tiles or ghosts")
    description = gettext_lazy("One attempt each, and the same luck for all.")
    hides_boards = is_same_for_all = True
    voids_matches = False

    def title(self, descriptor: ClassroomGame) -> str:
        return descriptor.same_seed_title()

    def rule(self, game: str, options: Json) -> str:
        if get_classroom_game(game).grades_mistakes:
            return _(
                "All get the same dice. The best moves win, not the luckiest. Play to the end."
            )
        return _("All get the same luck, and one attempt. The highest score wins.")

    def resign_warning(self, activity: ActivityState) -> str:
        if activity.descriptor.grades_mistakes:
            return _("If you give up, you rank below everyone who plays to the end.")
        return _("This is your only attempt. You are ranked by the score that you have now.")

    def suits(self, descriptor: ClassroomGame) -> bool:
        return descriptor.has_chance

    def fields(self, descriptor: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        return descriptor.fields(ranked=True) | {"players": players_field(), "bank": bank_field()}

    def options(self, descriptor: ClassroomGame, room: Room, chosen: Json) -> Json:
        own = {name: chosen[name] for name in ("players", "bank")}
        return descriptor.setup(chosen, ranked=True)._asdict() | own

    def welcome(self, room: RoomState, activity: ActivityState, entrant: Entrant) -> None:
        open_match(room, activity, [entrant], activity.seed)

    def result_details(self, activity: ActivityState, summary: GameSummary) -> Json:
        played_out = not summary.forfeit and activity.descriptor.was_played_out(summary.state)
        return {"played_out": played_out}

    def computations(self, activity: ActivityState) -> Iterator[Computation]:
        for match in activity.matches if activity.descriptor.grades_mistakes else ():
            if match.game_id and match.result and "choices" not in match.result:
                grading = functools.partial(_mistakes, activity.descriptor, match.game_id)
                store = functools.partial(_store_grade, match.id)
                yield Computation(f"grade {match.id}", grading, store)

    def standings(self, activity: ActivityState, scores: Scores) -> Standings:
        played = [(activity.entrants[match.first_id], match) for match in activity.matches]
        if not activity.descriptor.grades_mistakes:
            placings = [_by_score(entrant, match, scores) for entrant, match in played]
            return rank(activity, placings, [Column(_("Score"))], _("Ranked by score."))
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
        placings = [_by_mistakes(entrant, match) for entrant, match in played]
        return rank(activity, placings, columns, rule)

    def for_host(self, activity: ActivityState) -> Json:
        return {"graded": activity.descriptor.grades_mistakes}


def _by_score(entrant: Entrant, match: Match, scores: Scores) -> Placing:
    score = score_of(match, scores)
    merit = (score,) if score and not never_moved(match) else None
    return Placing(entrant, merit, [score], _state_note(match))


def _by_mistakes(entrant: Entrant, match: Match) -> Placing:
    """Nothing shows before the game is over: each move's cost would be advice."""
    result = match.result or {}
    if not result.get("choices") or never_moved(match):
        return Placing(entrant, None, [None] * 4, _state_note(match))
    loss, (own, other) = round(result["loss"] / result["choices"], 4), result["scores"]
    cells = [loss, result["loss"], result["choices"], own - other]
    is_ranked = result["played_out"] or result["choices"] >= _LEAST_CHOICES
    merit = (result["played_out"], -loss) if is_ranked else None
    return Placing(entrant, merit, cells, _state_note(match))


def _state_note(match: Match) -> str:
    if match.result is None or match.result["played_out"]:
        return ""
    return failure_note(match) or _("unfinished")


def _mistakes(descriptor: ClassroomGame, game_id: str) -> Iterator[float]:
    try:
        game, log = read_game(game_id)
    finally:
        connection.close()
    yield from descriptor.mistakes(game.settings, log)


def _store_grade(match_id: int, activity: ActivityState, losses: list[float]) -> None:
    match = activity.match(match_id)
    match.result = (match.result or {}) | {"loss": round(sum(losses), 4), "choices": len(losses)}
    match.save(update_fields=["result"])
