"""The lab of a room: following the host's run, and students' short runs. Raises Refusal."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from agents.lab import get_subject
from games.core import Json
from playground.classroom import detours
from playground.classroom.models import Room, Standing, Student
from playground.classroom.service import change_room
from playground.classroom.snapshot import Snapshot
from playground.jobs import service as jobs
from playground.jobs.models import UNFINISHED
from playground.lab import files, runs
from playground.lab.models import Ending, RoomLab, Run
from playground.live.errors import Refusal
from playground.storage.turns import in_turn


def lab_of(room: Room) -> RoomLab:
    """Not stored until the host changes something."""
    return RoomLab.objects.filter(room=room).first() or RoomLab(room=room)


def follow(room: Room, run: Run) -> None:
    """Takes every student's screen to the run."""

    def change(snapshot: Snapshot) -> None:
        detours.lead(snapshot, _("Follow the run in the lab"), run.get_absolute_url())
        RoomLab.objects.update_or_create(room=room, defaults={"followed": run})

    change_room(room.id, change)


def open_lab(room: Room, learner: str, runs_each: int) -> None:
    def change(snapshot: Snapshot) -> None:
        lab = lab_of(room)
        detours.lead(snapshot, _("Train your own agent"), lab.get_absolute_url())
        chosen: Json = {"learner": learner, "runs_each": runs_each, "is_open": True}
        if lab.learner != learner:
            chosen["contest"] = None
        RoomLab.objects.update_or_create(room=room, defaults=chosen)

    runs.require_extra(get_subject(learner))
    change_room(room.id, change)
    runs.prepare(room.id, learner)


def close_lab(room: Room) -> None:
    """Runs under way go on to their end."""

    def change(snapshot: Snapshot) -> None:
        detours.end(snapshot)
        RoomLab.objects.filter(room=room).update(is_open=False, followed=None)

    change_room(room.id, change)


@in_turn(jobs.TURN)
def start_short_run(student: Student, learner: str, values: Json, seed: int) -> Run:
    lab = lab_of(student.room)
    if not (lab.is_open and lab.learner == learner):
        raise Refusal("forbidden", _("The host has not opened the lab for this learner."))
    if student.room.paused:
        raise Refusal("held")
    if short_runs(lab).filter(student=student).count() >= lab.runs_each:
        raise Refusal("forbidden", _("You have used your %d runs.") % lab.runs_each)
    if Run.objects.filter(student=student, ending="", job__state__in=UNFINISHED).exists():
        raise Refusal("rate", _("Your last run is still under way. Wait for it, or stop it."))
    files.require_space()
    run = Run(student=student, learner=learner, values=values, seed=seed)
    runs.queue(run)
    return run


def short_runs(lab: RoomLab) -> QuerySet[Run]:
    """Whoever was removed stays off every screen: the name may have been the reason."""
    members = Standing.SEATED, Standing.FREED
    ours = runs.all_runs().filter(student__room_id=lab.room_id, student__standing__in=members)
    return ours.filter(learner=lab.learner)


def best_runs(lab: RoomLab) -> dict[int, Run]:
    """Each student's best that was trained to its end, by student."""
    done = short_runs(lab).filter(ending=Ending.DONE, strength__isnull=False)
    return {run.student_id or 0: run for run in sorted(done, key=lambda run: run.merit)}


def places(entrants: list[Run]) -> list[int]:
    """Equals share a place."""
    merits = [run.merit for run in entrants]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def runs_on_wall(lab: RoomLab) -> list[Run]:
    """For each student the one under way, or else their best, or else their latest."""
    latest = {run.student_id or 0: run for run in short_runs(lab)}
    busy = {student: run for student, run in latest.items() if run.state in UNFINISHED}
    return list((latest | best_runs(lab) | busy).values())
