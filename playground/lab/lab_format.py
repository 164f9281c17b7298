"""A room's lab as a format of activity: its card, its race on the wall and its results."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from agents.lab import get_subject
from games.core import Json
from playground.classroom.formats.base import Action, Format
from playground.classroom.models import Activity, Phase
from playground.classroom.standings import Scores, Standings
from playground.classroom.state import ActivityState, RoomState
from playground.jobs.models import UNFINISHED
from playground.lab import class_lab, contests, ranking, serializers
from playground.lab.models import RoomLab
from playground.live.classroom_game import ClassroomGame

_POINTS_EACH = 20


class ClassLab(Format):
    """Its `game` is the learner's name, and its one option is `runs_each`. It has no matches."""

    name = class_lab.FORMAT
    heading = gettext_lazy("The lab")
    description = gettext_lazy(
        "Everyone follows your training run, or trains an agent of their own."
    )
    ranked = voids_matches = becomes_current = False
    refresh_seconds = 1

    def game_title(self, game: str) -> str:
        return _(get_subject(game).title)

    def usual_title(self, game: str) -> str:
        return f"{self.heading}: {self.game_title(game)}"

    def page_of(self, activity: Activity) -> str:
        page = reverse("lab:room", args=[activity.room_id])
        return f"{page}?activity={activity.id}" if activity.phase == Phase.CLOSED else page

    def suits(self, descriptor: ClassroomGame) -> bool:
        """The host opens it from its own page."""
        return False

    def rule(self, game: str, options: Json) -> str:
        count = int(options["runs_each"])
        text = ngettext(
            "Choose your settings, and train an agent. You have %d run.",
            "Choose your settings, and train an agent. You have %d runs, and your best counts.",
            count,
        )
        return text % count

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        class_lab.lead_to_lab(room, activity)
        RoomLab.objects.update_or_create(room=room.model, defaults={"contest": None})

    def live_details(self, activity: ActivityState) -> Json:
        """Each student's run under way, or else their best, as a curve."""
        curves = {}
        for student, runs in ranking.runs_by_student(activity).items():
            run = runs[-1] if runs[-1].state in UNFINISHED else ranking.best_of(runs)
            if run and (entrant := activity.by_student.get(student)):
                points = serializers.with_curves([run], _POINTS_EACH)[0]["points"]
                values = points.get(run.subject.strength_curve(run.values).metric, ())
                curves[entrant.id] = [each for each in values if each is not None]
        contest = class_lab.lab_of(activity.model.room).contest
        is_contesting = contest and contest.state in UNFINISHED
        return {"curves": curves, "headline": _("Contest under way") if is_contesting else ""}

    def actions(self, activity: ActivityState) -> list[Action]:
        warning = _(
            "The ranking goes into the results as it stands. Runs or a contest still under way do "
            "not count."
        )
        compete = [Action("compete", _("Let the snapshots compete"))]
        finish = Action("finish", _("Show the winners"), primary=True, warning=warning)
        return [*(compete if get_subject(activity.game).plays else ()), finish]

    def host_command(self, room: RoomState, activity: ActivityState, name: str, value: Any) -> None:
        self.require_action(activity, name)
        if name == "compete":
            contests.start(room.model)
        else:
            class_lab.finish(room)

    def standings(self, activity: ActivityState, scores: Scores) -> Standings:
        return ranking.standings(activity, ranking.results_of(activity))
