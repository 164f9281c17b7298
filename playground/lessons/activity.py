"""A guided lesson as one of a room's activities. It runs beside the games that its steps start."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.core import Json
from playground.classroom import activities
from playground.classroom.formats.base import Action, Format
from playground.classroom.formats.countdown import Countdown
from playground.classroom.matches import newcomers
from playground.classroom.models import Entrant
from playground.classroom.standings import (
    Column,
    MarkColumn,
    Placing,
    Row,
    Scores,
    Standings,
    mark_rows,
    rank,
)
from playground.classroom.state import ActivityState, RoomState
from playground.lessons import steering
from playground.lessons.lesson import in_language
from playground.lessons.library import shipped
from playground.lessons.rendering import link_in_room, markup, solution_of, step_on_show
from playground.lessons.running import RunningLesson
from playground.live.classroom_game import ClassroomGame
from playground.live.commands import command_value


class GuidedLesson(Format):
    """Its `game` is the name of the lesson's file. running.py says what it stores."""

    name = "lesson"
    heading = gettext_lazy("Guided lesson")
    description = gettext_lazy("Press Next, and each step sets the wall and the phones.")
    ranked = voids_matches = becomes_current = False
    leads_room = has_marks = True

    def game_title(self, game: str) -> str:
        return str(self.heading)

    def usual_title(self, game: str) -> str:
        return shipped()[game].title

    def suits(self, descriptor: ClassroomGame) -> bool:
        """The host starts it from the list of lessons."""
        return False

    def begin(self, room: RoomState, activity: ActivityState) -> None:
        steering.begin(room, activity)

    def is_due(self, room: RoomState, activity: ActivityState) -> bool:
        return bool(
            Countdown.of(activity).is_due(room.model.paused)
            or steering.is_leaving(room, RunningLesson(activity))
            or newcomers(room, activity)
        )

    def advance(self, room: RoomState, activity: ActivityState) -> None:
        activity.save_progress(**Countdown.of(activity).ticked(room.model.paused)._asdict())
        if steering.is_leaving(room, RunningLesson(activity)):
            activities.clear_current(room)
        elif newcomers(room, activity):
            super().advance(room, activity)
        else:
            room.is_up_to_date = True

    def host_command(self, room: RoomState, activity: ActivityState, name: str, value: Any) -> None:
        run = RunningLesson(activity)
        match name:
            case "lesson.next":
                steering.go_on(room, run)
            case "lesson.back":
                steering.go_back(room, run)
            case "lesson.go":
                steering.go_to(room, run, command_value(name, value, int))
            case "lesson.again":
                steering.play(room, run)
            case "lesson.finish":
                steering.finish(room, run)
            case "lesson.act":
                steering.act(room, run, None, command_value(name, value, steering.Act))
            case _:
                super().host_command(room, activity, name, value)

    def student_command(
        self, room: RoomState, activity: ActivityState, student_id: int, name: str, value: Any
    ) -> None:
        run = RunningLesson(activity)
        match name:
            case "lesson.answer":
                steering.answer(room, run, student_id, command_value(name, value, steering.Answer))
            case "lesson.act":
                student = room.students[student_id].name
                steering.act(room, run, student, command_value(name, value, steering.Act))
            case _:
                super().student_command(room, activity, student_id, name, value)

    def standings(self, activity: ActivityState, scores: Scores) -> Standings:
        run = RunningLesson(activity)
        quiz, placings = run.counted, []
        for entrant in activity.entrants.values():
            marks = [run.is_right(entrant, number) for number in quiz]
            points = marks.count(True)
            cells = [points, len(quiz), *(None if mark is None else int(mark) for mark in marks)]
            placings.append(Placing(entrant, (points,) if points else None, cells))
        columns = [Column(_("Right answers")), Column(_("Questions"), minor=True)]
        columns += [Column(_("Question %d") % (run.quiz.index(at) + 1), minor=True) for at in quiz]
        return rank(activity, placings, columns, _("Only the exit quiz counts."))

    def mark_columns(self, activity: ActivityState, standings: Standings) -> list[MarkColumn]:
        if not (questions := len(standings.columns[2:])):
            return []

        def mark_of(row: Row) -> float | None:
            right, _asked, *answers = row.cells
            return right if any(each is not None for each in answers) else None

        rule = _("One point for each right answer in the exit quiz.")
        marks, notes = mark_rows(activity, standings, mark_of)
        return [MarkColumn(activity.model.title, questions, marks, rule, notes)]

    def headline(self, activity: ActivityState) -> str:
        run = RunningLesson(activity)
        return _("Step %(number)d of %(all)d") % {"number": run.number + 1, "all": run.count}

    def actions(self, activity: ActivityState) -> list[Action]:
        run = RunningLesson(activity)
        labels = {
            "reveal": _("Show the answer") if run.step.answer else _("Show the votes"),
            "play": _("On to the game"),
            "finish": _("End the lesson"),
        }
        move, warning = steering.next_move(run), ""
        if move == "finish" and run.counted != run.quiz:
            warning = _("Some questions of the exit quiz have not been asked.")
        label = labels.get(move, _("Next"))
        again = [Action("lesson.again", _("Play again"))] if run.was_played else []
        onward = Action("lesson.next", label, primary=True, warning=warning)
        return [Action("lesson.back", _("Back")), *again, onward]

    def for_host(self, activity: ActivityState) -> Json:
        run, countdown = RunningLesson(activity), Countdown.of(activity)
        is_timed = countdown.left is not None
        clock = {"seconds": countdown.left, "running": countdown.since is not None}
        return _for_everybody(run) | {
            "title": in_language(run.lesson.title),
            "headline": self.headline(activity),
            "clock": clock if is_timed else None,
            "actions": [action._asdict() for action in self.actions(activity)],
            "link": run.step.link if run.step.kind == "explain" else "",
            "answered": run.votes(run.number).total(),
            "private": {
                "notes": markup(run.step.notes),
                "solution": solution_of(run.step),
                "steps": [in_language(step.title) for step in run.lesson.steps],
                "minutes_before": sum(step.minutes for step in run.lesson.steps[: run.number]),
            },
        }

    def for_student(self, activity: ActivityState, entrant: Entrant | None) -> Json:
        run = RunningLesson(activity)
        shown = _for_everybody(run)
        # An exhibit on the wall knows what comes next, so phones get only those that they use.
        if run.step.kind not in ("try", "together"):
            shown["is_on_wall"] = bool(shown["step"].pop("exhibit", None))
        if run.step.link and run.step.kind == "explain":
            shown["is_on_wall"] = True
        elif run.step.link:
            shown["url"] = link_in_room(run.step.link, activity.model.room_id)
        return shown | {"choice": entrant and entrant.answers.get(str(run.number))}


def _for_everybody(run: RunningLesson) -> Json:
    shown: Json = {
        "scene": f"{run.activity.id} {run.progress['visit']}",
        "visit": run.progress["visit"],
        "number": run.number,
        "count": run.count,
        "beat": run.progress["beat"],
        "step": step_on_show(run.step, run.figure),
        "state": run.shared_state,
        "reveal": None,
    }
    if run.is_revealed:
        votes = run.votes(run.number)
        counts = [votes[choice] for choice in range(len(shown["step"]["choices"]))]
        shown["reveal"] = solution_of(run.step) | {"votes": counts}
    return shown


def start_lesson(room: RoomState, name: str, title: str, options: Json) -> None:
    """In a change of the room. A lesson that is running ends first, and keeps its results."""
    kind = GuidedLesson()
    if running := activities.running_lesson(room):
        steering.finish(room, RunningLesson(running))
    activity = activities.create(room.model, kind, name, title, options)
    kind.begin(room, ActivityState(activity, room.students))
