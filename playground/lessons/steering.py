"""What a host and the students do in a lesson, each in a change of the room. Raises Refusal."""

import time
from typing import Annotated, Any

import msgspec

from games.core import Json
from playground.classroom import activities, openings
from playground.classroom.formats.countdown import Countdown
from playground.classroom.state import ActivityState, RoomState
from playground.common.errors import Refusal
from playground.lessons.checking import activity_form
from playground.lessons.exhibits import EXHIBITS
from playground.lessons.lesson import in_language
from playground.lessons.running import RunningLesson


class Answer(msgspec.Struct, forbid_unknown_fields=True):
    step: int
    choice: Annotated[int, msgspec.Meta(ge=0)]


class Act(msgspec.Struct, forbid_unknown_fields=True):
    step: int
    value: Any


def begin(room: RoomState, activity: ActivityState) -> None:
    activity.progress.update(visit=0, revealed=[], played=[], shared={})
    activities.set_paused(room, False)
    go_to(room, RunningLesson(activity), 0)


def go_to(room: RoomState, run: RunningLesson, number: int, beat: int = 0) -> None:
    if not 0 <= number < run.count:
        raise Refusal("invalid", "The lesson has no such step.")
    step, shared = run.lesson.steps[number], run.progress["shared"]
    if step.kind == "together" and str(number) not in shared:
        exhibit = run.activity.options["figures"][number]["exhibit"]
        shared[str(number)] = EXHIBITS[exhibit["name"]].start(exhibit["options"])
    countdown = Countdown(60 * step.minutes or None).ticked(room.model.paused)
    _take_the_stage(room, run)
    run.activity.save_progress(
        step=number, beat=beat, visit=run.progress["visit"] + 1, **countdown._asdict()
    )


def next_move(run: RunningLesson) -> str:
    """What Next does: reveal, play, beat, step or finish."""
    if run.step.choices and not run.is_revealed:
        return "reveal"
    if run.step.kind == "game" and not run.was_played:
        return "play"
    if run.progress["beat"] < run.beats(run.number):
        return "beat"
    return "step" if run.number + 1 < run.count else "finish"


def go_on(room: RoomState, run: RunningLesson) -> None:
    if (room.current or room.featured) and not run.was_played:  # The host has put it between.
        return _take_the_stage(room, run)
    match next_move(run):
        case "reveal":
            revealed = [*run.progress["revealed"], run.number]
            run.activity.save_progress(revealed=revealed, **Countdown(None)._asdict())
        case "play":
            play(room, run)
        case "beat":
            run.activity.save_progress(beat=run.progress["beat"] + 1)
        case "step":
            go_to(room, run, run.number + 1)
        case _:
            finish(room, run)
    return None


def go_back(room: RoomState, run: RunningLesson) -> None:
    """One slip on a clicker must not end the class's games."""
    if room.current and room.current.is_running:
        raise Refusal("forbidden", "End the room’s activity first.")
    if room.current or room.model.opening:
        _take_the_stage(room, run)
    elif run.progress["beat"]:
        run.activity.save_progress(beat=run.progress["beat"] - 1)
    elif run.number:
        go_to(room, run, run.number - 1, run.beats(run.number - 1))


def play(room: RoomState, run: RunningLesson) -> None:
    if run.step.kind != "game":
        raise Refusal("stale", "The activity has moved on since then.")
    form = activity_form(run.step, room.model)
    _take_the_stage(room, run)
    openings.announce(room, form.format.name, form.game, form.cleaned_data["title"], form.options)
    run.activity.save_progress(played=sorted({*run.progress["played"], run.number}))


def finish(room: RoomState, run: RunningLesson) -> None:
    """The quiz's podium takes the wall. A lesson to which nobody came leaves no result."""
    activity = run.activity
    openings.cancel(room)
    activities.clear_wall(room)
    if room.current:
        activities.end(room.current)
    if not activity.entrants:
        activity.model.delete()
        return
    activity.save_progress(closed_at=time.time())
    activities.close(room, activity)
    activities.set_paused(room, False)
    if room.current is None and run.counted:
        room.update(current=activity.model)


def answer(room: RoomState, run: RunningLesson, student_id: int, given: Answer) -> None:
    if given.step != run.number or run.is_revealed:
        raise Refusal("closed", "The answers to that question are in already.")
    if given.choice >= len(in_language(run.step.choices)):
        raise Refusal("invalid", "That is not one of the choices here.")
    room.is_up_to_date = student_id in run.activity.by_student
    entrant = run.activity.enter(student_id)
    entrant.answers[str(given.step)] = given.choice
    entrant.save(update_fields=["answers"])


def act(room: RoomState, run: RunningLesson, name: str | None, given: Act) -> None:
    """On the exhibit that the class shares. The host has no `name`."""
    if given.step != run.number or (state := run.shared_state) is None:
        raise Refusal("stale", "The activity has moved on since then.")
    exhibit: Json = run.figure["exhibit"]
    state = EXHIBITS[exhibit["name"]].act(state, exhibit["options"], given.value, name)
    run.activity.save_progress(shared=run.progress["shared"] | {str(run.number): state})
    room.is_up_to_date = True


def is_leaving(room: RoomState, run: RunningLesson) -> bool:
    """Whether the activity that the lesson has ended is closed by now, and still on the wall."""
    current = room.current
    return bool(current and current.is_closed and current.id == run.progress.get("leaves"))


def _take_the_stage(room: RoomState, run: RunningLesson) -> None:
    room.update(pushed_page=None)
    openings.cancel(room)
    activities.clear_wall(room)
    if current := room.current:
        activities.end(current)
        run.activity.save_progress(leaves=current.id)
