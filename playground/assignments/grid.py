"""The class at a glance, for its host. static/assignments/types.d.ts lists the fields."""

from collections import Counter

from django.urls import reverse

from games.core import Json
from playground.assignments.activity import assigned_in
from playground.assignments.marks import Mark, class_marks
from playground.assignments.models import Assignment
from playground.classroom.models import Room, SeatStatus, Student
from playground.classroom.names import alphabetical
from playground.exercises.catalog import NAMES
from playground.exercises.models import Work

_MISTAKES_SHOWN = 6


def enrolled(room: Room) -> list[Student]:
    students = (each for each in room.students.all() if each.is_enrolled)
    return sorted(students, key=lambda each: alphabetical(each.full_name))


def grid_of(room: Room) -> Json:
    students = enrolled(room)
    names = {each.id: each.full_name for each in students}
    marks = {
        assignment: {student: found[student] for student in names if student in found}
        for assignment, found in class_marks(assigned_in(room.id)).items()
    }
    begun = set(Work.objects.filter(student__room=room).values_list("student", "exercise"))
    path = reverse("assignments:student", args=[room.id, 0]).removesuffix("0")
    rows = []
    for student in students:
        own = [found.get(student.id) or Mark(assignment) for assignment, found in marks.items()]
        points = [mark.points for mark in own if mark.points is not None]
        rows.append(
            {
                "name": names[student.id],
                "url": f"{path}{student.id}",
                "has_joined": student.status != SeatStatus.LISTED,
                "total": sum(points) if points else None,
                "cells": [
                    _cell(mark, (student.id, mark.assignment.exercise) in begun) for mark in own
                ],
            }
        )
    mistakes = [each for pair in marks.items() for each in _mistakes(*pair, names)]
    # What still holds students up comes first, so that last month's mistakes give way.
    mistakes.sort(key=lambda each: (not each["stuck"], -each["count"]))
    return {
        "exercises": [_column(room, *pair) for pair in marks.items()],
        "students": rows,
        "mistakes": mistakes[:_MISTAKES_SHOWN],
    }


def _column(room: Room, assignment: Assignment, marks: dict[int, Mark]) -> Json:
    return {
        "name": assignment.exercise,
        "number": NAMES.index(assignment.exercise) + 1,
        "title": assignment.title,
        "url": reverse("assignments:terms", args=[room.id, assignment.exercise]),
        "points": assignment.points,
        "due": assignment.due and assignment.due.timestamp(),
        "done": sum(mark.has_passed for mark in marks.values()),
    }


def _cell(mark: Mark, has_begun: bool) -> Json:
    state = mark.state
    cell: Json = {"state": "begun" if has_begun and state == "untried" else state}
    if state == "tried":
        cell["checks"] = mark.summary.checks
    if mark.is_corrected:
        cell["points"] = mark.points
    if mark.is_extended:
        cell["is_extended"] = True
    return cell


def _mistakes(assignment: Assignment, marks: dict[int, Mark], names: dict[int, str]) -> list[Json]:
    """A student counts once for a mistake, however often they have made it."""
    counts = Counter(name for mark in marks.values() for name in mark.summary.mistakes.split())
    trying = {key: mark.summary.mistake for key, mark in marks.items() if not mark.has_passed}
    return [
        {
            "title": assignment.mistake_title(name),
            "exercise": assignment.title,
            "count": count,
            "stuck": [names[student] for student, latest in trying.items() if latest == name],
        }
        for name, count in counts.items()
    ]
