"""A season's teams and their runs.

An entrant's `answers` holds the `code` of their team and the `runs` that they have started.
"""

import time
from dataclasses import dataclass

import msgspec

from playground.classroom.models import Entrant
from playground.classroom.names import distinct_name, generated_name, readable_name
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.common.ids import new_code

MAX_TEAM = 4
_CODE_LENGTH = 6


class SeasonRun(msgspec.Struct):
    """`number` counts through the whole season, and is the round of the run's matches."""

    number: int
    started: float
    values: list[float] = []
    is_open: bool = True
    voided: bool = False


def runs_of(entrant: Entrant) -> list[SeasonRun]:
    return msgspec.convert(entrant.answers.get("runs", []), list[SeasonRun])


def store_run(entrant: Entrant, run: SeasonRun) -> None:
    runs = {each.number: each for each in [*runs_of(entrant), run]}
    entrant.answers["runs"] = msgspec.to_builtins(list(runs.values()))
    entrant.save(update_fields=["answers"])


@dataclass(frozen=True)
class Team:
    name: str
    code: str
    members: list[Entrant]

    @property
    def runs(self) -> list[tuple[Entrant, SeasonRun]]:
        """Oldest first, each with the member whose bot plays it."""
        started = ((member, run) for member in self.members for run in runs_of(member))
        return sorted(started, key=lambda pair: pair[1].number)

    @property
    def used(self) -> int:
        return sum(not run.voided for _member, run in self.runs)

    def counted_run(self, games: int) -> SeasonRun | None:
        whole = [run for _member, run in self.runs if len(run.values) == games and not run.voided]
        return whole[-1] if whole else None


def teams_of(activity: ActivityState) -> list[Team]:
    teams: dict[str, Team] = {}
    for entrant in activity.entrants.values():
        if entrant.team:
            code = entrant.answers["code"]
            teams.setdefault(code, Team(entrant.team, code, [])).members.append(entrant)
    return list(teams.values())


def team_of(activity: ActivityState, student_id: int) -> Team | None:
    entrant = activity.by_student.get(student_id)
    return next((team for team in teams_of(activity) if entrant in team.members), None)


def create(room: RoomState, activity: ActivityState, student_id: int, typed: str) -> None:
    if team_of(activity, student_id):
        return
    teams = teams_of(activity)
    taken = [team.name for team in teams]
    if room.model.generates_names:
        name = generated_name(taken)
    else:
        name = distinct_name(readable_name(typed) or room.student(student_id).name, taken)
    while (code := new_code(_CODE_LENGTH)) in [team.code for team in teams]:
        pass
    activity.model.entrants.create(student_id=student_id, team=name, answers={"code": code})


def join(activity: ActivityState, student_id: int, code: str) -> None:
    if team_of(activity, student_id):
        return
    _require_open_teams(activity)
    if (team := next((each for each in teams_of(activity) if each.code == code), None)) is None:
        raise Refusal("invalid", "No team has that code. Its members see it on this page.")
    if (
        sum(member.id not in activity.leavers for member in team.members)
        >= activity.options["team_size"]
    ):
        raise Refusal("forbidden", "That team is full.")
    activity.model.entrants.create(student_id=student_id, team=team.name, answers={"code": code})


def leave(activity: ActivityState, student_id: int) -> None:
    """Not once the team has used a run: a new team would start with all of them."""
    if (team := team_of(activity, student_id)) is None:
        return
    _require_open_teams(activity)
    if team.runs:
        raise Refusal("forbidden", "Your team has started a run, so ask the host.")
    activity.by_student[student_id].delete()


def release(activity: ActivityState, student_id: int) -> None:
    """The host takes a student out of their team."""
    if entrant := activity.by_student.get(student_id):
        if runs_of(entrant):
            raise Refusal("forbidden", "Whoever has started a run stays in their team.")
        entrant.delete()


def rename(activity: ActivityState, code: str, typed: str) -> None:
    teams = {team.code: team for team in teams_of(activity)}
    if (team := teams.pop(code, None)) and (name := readable_name(typed)):
        name = distinct_name(name, [other.name for other in teams.values()])
        Entrant.objects.filter(id__in=[member.id for member in team.members]).update(team=name)


def _require_open_teams(activity: ActivityState) -> None:
    if time.time() > (activity.options["teams_until"] or float("inf")):
        raise Refusal("closed", "The deadline for teams has passed. You can still enter alone.")
