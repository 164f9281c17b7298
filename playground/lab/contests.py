"""The students' best snapshots compete, as a job."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from agents.lab import get_subject
from games.core import Json, Seed
from playground.classroom.models import Room
from playground.classroom.state import ActivityState
from playground.common.errors import Refusal
from playground.jobs import service as jobs
from playground.jobs.models import Urgency
from playground.jobs.tasks import JobProgress
from playground.lab import class_lab, files, ranking
from playground.lab.models import FORMAT_VERSION, Run, Snapshot
from playground.storage.transactions import locked_transaction

_REPORTS = 100


class _Weights(Sequence[Path]):
    """Asks for a file each time, since a contest can outlast its cached copy."""

    def __init__(self, snapshots: list[Snapshot]) -> None:
        self._snapshots = snapshots

    def __len__(self) -> int:
        return len(self._snapshots)

    def __getitem__(self, index: Any) -> Any:
        return files.snapshot_path(self._snapshots[index])


@locked_transaction(jobs.LOCK)
def start(room: Room) -> None:
    """Raises Refusal."""
    activity = class_lab.require_open(room)
    if not get_subject(activity.game).plays:
        raise Refusal("invalid", "This learner plays none of the site’s games.")
    activity_state, lab = class_lab.state_of(activity), class_lab.lab_of(room)
    runs = ranking.runs_by_student(activity_state)
    best = (ranking.best_of(runs.get(student, ())) for student in _competitors(activity_state))
    entrants = [snapshot.id for run in best if run and (snapshot := run.snapshots.last())]
    _require_two(entrants)
    if lab.contest:
        jobs.cancel(lab.contest)
    arguments = {"learner": activity.game, "entrants": entrants, "seed": Seed.random().hex}
    lab.contest = jobs.submit("lab contest", arguments, room.id, Urgency.AWAITED, most=2)
    lab.save(update_fields=["contest"])


def run_contest(progress: JobProgress, learner: str, entrants: list[str], seed: str) -> Json:
    """The task. Its result is stored in the runs too, since old jobs are deleted."""
    result = play(progress, learner, entrants, seed)
    played = Run.objects.filter(id__in=result["runs"])
    with progress.holding_job():
        Run.objects.filter(activity__in=played.values("activity")).update(contest=None)
        for run_id, figures in result["runs"].items():
            Run.objects.filter(id=run_id).update(contest=figures)
    return result


def play(progress: JobProgress, learner: str, entrants: list[str], seed: str) -> Json:
    from agents.lab.contest import compete
    from games.core import get_game

    subject, found = get_subject(learner), Snapshot.objects.in_bulk(entrants)
    _require_two(snapshots := [found[each] for each in entrants if each in found])
    board = snapshots[0].run.board
    seats, reported = get_game(board.game if board else "").seats, -1
    result: Json = {"version": FORMAT_VERSION, "share": seats > 1}
    for fraction, estimates in compete(subject, _Weights(snapshots), Seed.from_text(seed)):
        result["runs"] = {
            snapshot.run_id: {"mean": each.mean, "margin": each.margin, "games": seats * each.count}
            for snapshot, each in zip(snapshots, estimates, strict=True)
            if each
        }
        progress(fraction, result if int(fraction * _REPORTS) > reported else None)
        reported = int(fraction * _REPORTS)
    return result


def describe(activity: ActivityState) -> Json | None:
    """The job, with its figures so far. They enter the ranking when it is done."""
    room = activity.model.room
    if activity.model != class_lab.activities_of(room).last():
        return None
    if not (job := class_lab.lab_of(room).contest):
        return None
    result, competitors = job.result or {"share": False, "runs": {}}, _competitors(activity)
    rows = [
        result["runs"][run.id] | {"name": run.student.name, "url": run.get_absolute_url()}
        for run in class_lab.short_runs(activity.model).filter(id__in=result["runs"])
        if run.student and run.student.id in competitors
    ]
    rows.sort(key=lambda row: -row["mean"])
    return jobs.describe(job, "") | {"share": result["share"], "rows": rows}


def _competitors(activity: ActivityState) -> list[int]:
    return [
        student for student, entrant in activity.by_student.items() if activity.competes(entrant)
    ]


def _require_two(entrants: Sequence[object]) -> None:
    if len(entrants) < 2:
        raise Refusal("invalid", "A contest needs two students with a finished run.")
