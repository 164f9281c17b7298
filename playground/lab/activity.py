"""A class's lab as one of the room's activities. Each opening is a new one, with fresh runs."""

from django import forms
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.lab import get_subject
from games.core import Json
from playground.classroom.formats.base import Format
from playground.classroom.models import Activity, Phase, Room
from playground.classroom.standings import Standings, Summaries
from playground.classroom.state import ActivityState, RoomState
from playground.lab import ranking
from playground.live.classroom_game import ClassroomGame


class ClassLab(Format):
    """Its `game` is the learner's name, and its one option is `runs_each`. It has no matches."""

    name = "lab"
    ranked = voids_matches = becomes_current = False

    def heading(self) -> str:
        return _("The lab")

    def description(self) -> str:
        return _("Everyone follows your training run, or trains an agent of their own.")

    def game_title(self, game: str) -> str:
        return _(get_subject(game).title)

    def usual_title(self, game: str) -> str:
        return f"{self.heading()}: {self.game_title(game)}"

    def page_of(self, activity: Activity) -> str:
        page = reverse("lab:room", args=[activity.room_id])
        return f"{page}?activity={activity.id}" if activity.phase == Phase.CLOSED else page

    def games(self) -> list[str]:
        """The host opens it from its own page."""
        return []

    def fields(self, teaching: ClassroomGame, room: Room) -> dict[str, forms.Field]:
        return {}

    def options(self, teaching: ClassroomGame, room: Room, chosen: Json) -> Json:
        return chosen

    def standings(self, activity: ActivityState, summaries: Summaries) -> Standings:
        return ranking.standings(activity, ranking.results_of(activity))

    def is_due(self, room: RoomState, activity: ActivityState, summaries: Summaries) -> bool:
        return False

    def advance(self, room: RoomState, activity: ActivityState) -> None:
        """Only students and the host move it along."""
