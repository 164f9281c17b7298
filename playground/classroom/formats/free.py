"""Everyone plays one game as often as they like, with hints."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.core import Json, Seed
from playground.classroom.formats.base import Format
from playground.classroom.matches import open_match, score_of
from playground.classroom.models import Entrant, Match, Room
from playground.classroom.standings import Column, Placing, Scores, Standings, rank
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.live.classroom_game import ClassroomGame

MAX_GAMES_EACH = 30


class FreePlay(Format):
    name = "free"
    heading = gettext_lazy("Free play")
    description = gettext_lazy("Everyone plays as often as they like, with hints.")
    ranked = False

    def rule(self, game: str, options: Json) -> str:
        if options["opponents"]:
            return _("Play the agent as often as you like, with hints. Who wins most often?")
        return _("Play as often as you like, with hints. Your best score counts.")

    def fields(self, descriptor: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        return descriptor.fields(ranked=False)

    def options(self, descriptor: ClassroomGame, room: Room, chosen: Json) -> Json:
        return descriptor.setup(chosen, ranked=False)._asdict()

    def welcome(self, room: RoomState, activity: ActivityState, entrant: Entrant) -> None:
        open_match(room, activity, [entrant], Seed.random())

    def student_command(
        self, room: RoomState, activity: ActivityState, student_id: int, name: str, value: Any
    ) -> None:
        entrant = activity.by_student.get(student_id)
        if name != "again" or entrant is None:
            return super().student_command(room, activity, student_id, name, value)
        played = activity.matches_of[entrant.id]
        if len(played) >= MAX_GAMES_EACH:
            raise Refusal("forbidden", "You have played %d games here.", MAX_GAMES_EACH)
        if played[-1].result is not None:
            open_match(room, activity, [entrant], Seed.random(), number=len(played))
        return None

    def standings(self, activity: ActivityState, scores: Scores) -> Standings:
        duels, placings = bool(activity.options["opponents"]), []
        for entrant in activity.entrants.values():
            played = [match for match in activity.matches_of[entrant.id] if not match.voided]
            if duels:
                best = sum(match.result["winner"] == 0 for match in played if match.result)
            else:
                best = max([0] + [score_of(match, scores) for match in played])
            placings.append(Placing(entrant, (best,) if best else None, [best, len(played)]))
        columns = [Column(_("Wins") if duels else _("Best score")), Column(_("Games"), minor=True)]
        return rank(activity, placings, columns, _("Just for fun: hints are allowed."))

    def headline(self, activity: ActivityState) -> str:
        return _("%d playing") % len(activity.unfinished)

    def is_complete(self, activity: ActivityState) -> bool:
        return False

    def for_student(self, activity: ActivityState, entrant: Entrant | None) -> Json:
        played = activity.matches_of[entrant.id] if entrant else []
        return {"may_repeat": activity.is_running and bool(played and played[-1].result)}

    def round_label(self, activity: ActivityState, match: Match) -> str:
        return _("Game %d") % (match.round + 1)
