"""What a teacher prints: the worksheet with its answers, and the notes for every step."""

import itertools

from django.utils.safestring import SafeString

from games.core import Json
from playground.lessons.checking import figure_of
from playground.lessons.lesson import Lesson, in_language
from playground.lessons.rendering import figure_on_show, markup


def worksheet(lesson: Lesson) -> Json:
    tasks = [
        {
            "text": SafeString(markup(task.text)),
            "answer": SafeString(markup(task.answer)),
            "lines": range(task.lines),
            "figure": figure_on_show(figure_of(task)),
        }
        for task in lesson.tasks
    ]
    return {"tasks": tasks, "figures": [task["figure"] for task in tasks]}


def notes(lesson: Lesson) -> Json:
    starts = itertools.accumulate((step.minutes for step in lesson.steps), initial=0.0)
    steps = [
        {
            "minute": int(minute),
            "title": in_language(step.title),
            "notes": SafeString(markup(step.notes)),
            "why": SafeString(markup(step.why)),
            "answer": in_language(step.choices)[step.answer - 1] if step.answer else "",
        }
        for step, minute in zip(lesson.steps, starts, strict=False)
    ]
    return {"notes": SafeString(markup(lesson.notes)), "steps": steps}
