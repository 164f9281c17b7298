"""A room's seasons as the editor shows them, and the ranked run that it starts."""

from games.core import Json
from playground.classroom import commands, results
from playground.classroom.formats import season, shown_title, teams
from playground.classroom.models import Phase, Student
from playground.classroom.service import change_room
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.common.languages.choosing import in_this_language
from playground.common.languages.text import translated


def running_seasons(student: Student, game: str) -> list[Json]:
    """static/bots/editor-parts.d.ts lists the fields."""
    seasons = student.room.activities.filter(format=season.Season.name, game=game)
    return [
        _described(ActivityState(each, student.room.students.in_bulk()), student)
        for each in seasons.exclude(phase=Phase.CLOSED)
    ]


def _described(activity: ActivityState, student: Student) -> Json:
    team = teams.team_of(activity, student.id)
    return {
        "id": activity.model.id,
        "title": shown_title(activity.model),
        "url": season.Season().page_of(activity.model),
        "team": team and team.name,
        "runs_left": max(0, activity.options["runs"] - (team.used if team else 0)),
        "has_open_run": team is not None and any(run.is_open for _member, run in team.runs),
        "hindrance": translated(season.why_no_run(activity, student.id)) if team else "",
    }


def start_run(student: Student, game: str, season_id: int, key: str) -> None:
    """A student who is in no team becomes a team of one. Raises Refusal."""

    def change(room: RoomState) -> None:
        activity = room.activity(season_id)
        if (activity.model.format, activity.game) != (season.Season.name, game):
            raise Refusal("invalid", "That is no season of this game.")
        if not activity.is_running:
            raise Refusal("closed", "This season has ended.")
        commands.remember_key(room, key)
        teams.create(room, activity, student.id, "")
        activity = ActivityState(activity.model, room.students)  # With the new team.
        season.start_run(room, activity, student.id)
        results.store(activity.model, room.students)

    change_room(student.room_id, in_this_language(change))
