"""A room's lab with students' short runs. Its functions raise Refusal."""

from typing import Any

from django.db.models import QuerySet

from agents.lab import get_subject
from games.core import Json
from games.core.phrases import Phrase, plural_phrase
from playground.classroom import activities, openings, rooms
from playground.classroom.formats import stored_format
from playground.classroom.models import Activity, Phase, Room, SeatStatus, Student
from playground.classroom.service import change_room
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.jobs import service as jobs
from playground.jobs.models import UNFINISHED
from playground.lab import files, ranking, runs
from playground.lab.models import RoomLab, Run
from playground.storage.transactions import locked_transaction

FORMAT = "lab"


def lab_of(room: Room) -> RoomLab:
    """Not stored until the host changes something."""
    return RoomLab.objects.filter(room=room).first() or RoomLab(room=room)


def activities_of(room: Room) -> QuerySet[Activity]:
    """Oldest first. Only the last can be open."""
    return room.activities.filter(format=FORMAT)


def open_activity(room: Room) -> Activity | None:
    return activities_of(room).filter(phase=Phase.RUNNING).last()


def require_open(room: Room) -> Activity:
    if (activity := open_activity(room)) is None:
        raise Refusal("closed", "The lab is closed. The host can open it.")
    return activity


def state_of(activity: Activity) -> ActivityState:
    return ActivityState(activity, {each.id: each for each in activity.room.students.all()})


def follow(room: Room, run: Run) -> None:
    """Takes every student's screen to the run."""

    def change(room_state: RoomState) -> None:
        if not Run.objects.filter(id=run.id).exists():
            raise Refusal("invalid", "That run has been deleted.")
        if run.student and run.student.room_id != room.id:
            raise Refusal("forbidden", "A student’s run can be shown only in their own room.")
        rooms.push_page(room_state, Phrase("Follow the run in the lab"), run.get_absolute_url())
        RoomLab.objects.update_or_create(room=room, defaults={"followed": run})

    change_room(room.id, change)


def open_lab(room: Room, learner: str, runs_each: int, *, announces: bool = False) -> None:
    """With fresh runs. A lab that is open is closed first, and keeps its results."""

    def change(room_state: RoomState) -> None:
        rooms.require_no_activity(room_state)
        _close(room_state)
        lab, options = stored_format(FORMAT), {"runs_each": runs_each}
        if announces:
            room_state.update(current=None)
            openings.announce(room_state, lab.name, learner, lab.usual_title(learner), options)
        else:
            activities.begin(room_state, lab, learner, lab.usual_title(learner), options)

    runs.require_extra(get_subject(learner))
    change_room(room.id, change)
    runs.prepare(room.id, learner)


def continue_lab(room: Room, learner: str, runs_each: int) -> None:
    """Takes every screen back to the open lab, whose runs stay."""

    def change(room_state: RoomState) -> None:
        activity = require_open(room)
        if activity.game != learner:
            raise Refusal("invalid", "Another learner needs a fresh start.")
        lead_to_lab(room_state, room_state.activity(activity.id))
        activity.options["runs_each"] = runs_each
        activity.save(update_fields=["options"])

    change_room(room.id, change)


def close_lab(room: Room) -> None:
    """Runs under way go on to their end, but no longer count."""
    change_room(room.id, finish)


def finish(room: RoomState) -> None:
    rooms.clear_pushed_page(room)
    _close(room)
    RoomLab.objects.filter(room=room.model).update(followed=None)


def lead_to_lab(room: RoomState, activity: ActivityState) -> None:
    rooms.push_page(room, Phrase("Train your own agent"), lab_of(room.model).get_absolute_url())
    activities.feature(room, activity)


@locked_transaction(jobs.LOCK)
def _close(room: RoomState) -> None:
    """One that nobody has used leaves no trace in the results."""
    if (activity := open_activity(room.model)) is None:
        return
    if contest := lab_of(room.model).contest:
        jobs.cancel(contest)
    activity_state = ActivityState(activity, room.students)
    if activity_state.entrants:
        ranking.make_final(activity_state)
        activities.close(room, activity_state)
        room.activities[activity.id] = activity_state
    else:
        room.activities.pop(activity.id, None)
        activity.delete()


def start_short_run(student: Student, learner: str, values: Json, seed: int) -> Run:
    @locked_transaction(jobs.LOCK)
    def change(room: RoomState) -> Run:
        activity, own = open_activity(room.model), Run.objects.filter(student=student)
        if activity is None or activity.game != learner:
            raise Refusal("forbidden", "The host has not opened the lab for this learner.")
        if room.model.paused:
            raise Refusal("held")
        if own.filter(activity=activity).count() >= (most := activity.options["runs_each"]):
            reason = plural_phrase(
                "You have used your %d run.", "You have used your %d runs.", most, most
            )
            raise Refusal("forbidden", reason)
        if own.filter(ending="", job__state__in=UNFINISHED).exists():
            raise Refusal("rate", "Your last run is still under way. Wait for it, or stop it.")
        seat = room.student(student.id)
        if seat.id not in room.activity(activity.id).by_student:
            activity.entrants.create(student=seat)
        run = Run(student=seat, activity=activity, learner=learner, values=values, seed=seed)
        runs.queue(run)
        return run

    files.require_space()
    return change_room(student.room_id, change)


def short_runs(activity: Activity) -> QuerySet[Run]:
    """Whoever was removed stays off every screen: the name may have been the reason."""
    members = SeatStatus.SEATED, SeatStatus.FREED
    return runs.all_runs().filter(activity=activity, student__status__in=members)


def delete_run(run: Run) -> None:
    """A class that is shown it goes back to its lab, if that is open."""

    def change(room: RoomState) -> None:
        if (room.model.pushed_page or {}).get("url") == run.get_absolute_url():
            rooms.clear_pushed_page(room)
            if activity := open_activity(room.model):
                lead_to_lab(room, room.activity(activity.id))

    for room_id in list(rooms.rooms_pushing(run.get_absolute_url()).values_list("id", flat=True)):
        change_room(room_id, change)
    runs.delete(run)


def clear_pushed_pages(instance: Run, **_signal: Any) -> None:
    """For a run that goes with its owner or its seat."""
    rooms.rooms_pushing(instance.get_absolute_url()).update(pushed_page=None)


def merge_runs(kept: Student, gone: Student, **_signal: Any) -> None:
    Run.objects.filter(student=gone).update(student=kept)
