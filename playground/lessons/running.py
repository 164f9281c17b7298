"""A lesson in a room: its own copy of the file, the place in it, and the students' answers."""

import functools
from collections import Counter

import msgspec

from games.core import Json
from playground.classroom.models import Entrant
from playground.classroom.state import ActivityState
from playground.lessons.checking import figure_of
from playground.lessons.lesson import Lesson, Step


def options_for(lesson: Lesson) -> Json:
    """What its activity stores, so that neither an edit nor a later release changes it."""
    steps_alone = msgspec.structs.replace(lesson, tasks=[])
    figures = list(map(figure_of, lesson.steps))
    return {"lesson": msgspec.to_builtins(steps_alone), "figures": figures}


class RunningLesson:
    """Steps count from 0. An entrant's `answers` hold the index of their choice, by step.

    The activity's `progress` holds:
    - `step`, the exhibit's `beat` in it, and the number of this `visit` to a step;
    - the steps that are `revealed`, and those whose game has been `played`;
    - the `shared` state of each exhibit that the class works on together, by step;
    - the step's countdown, and the id of an activity that the lesson `leaves` once it has closed.
    """

    def __init__(self, activity: ActivityState) -> None:
        self.activity, self.progress = activity, activity.progress

    @functools.cached_property
    def lesson(self) -> Lesson:
        return msgspec.convert(self.activity.options["lesson"], Lesson)

    @property
    def number(self) -> int:
        return int(self.progress["step"])

    @functools.cached_property
    def step(self) -> Step:
        return msgspec.convert(self.activity.options["lesson"]["step"][self.number], Step)

    @property
    def count(self) -> int:
        return len(self.activity.options["figures"])

    @property
    def figure(self) -> Json:
        figure: Json = self.activity.options["figures"][self.number]
        return figure

    def beats(self, number: int) -> int:
        """A question's exhibit stands still, since moving on would give the answer away."""
        if self.lesson.steps[number].choices:
            return 0
        return int(self.activity.options["figures"][number].get("exhibit", {}).get("beats", 0))

    @property
    def is_revealed(self) -> bool:
        return self.number in self.progress["revealed"]

    @property
    def was_played(self) -> bool:
        return self.number in self.progress["played"]

    @property
    def shared_state(self) -> Json | None:
        state: Json | None = self.progress["shared"].get(str(self.number))
        return state

    @functools.cached_property
    def entrants(self) -> list[Entrant]:
        return list(filter(self.activity.competes, self.activity.entrants.values()))

    def votes(self, number: int) -> Counter[int]:
        key = str(number)
        return Counter(each.answers[key] for each in self.entrants if key in each.answers)

    @functools.cached_property
    def quiz(self) -> list[int]:
        """The steps of the exit quiz."""
        return [number for number, step in enumerate(self.lesson.steps) if step.kind == "quiz"]

    @property
    def counted(self) -> list[int]:
        """Those of them that count. While it runs, no table may tell who is right too early."""
        revealed, has_ended = self.progress["revealed"], not self.activity.is_running
        return [each for each in self.quiz if each in revealed or (has_ended and self.votes(each))]

    def is_right(self, entrant: Entrant, number: int) -> bool | None:
        """None without an answer."""
        given = entrant.answers.get(str(number))
        return None if given is None else bool(given + 1 == self.lesson.steps[number].answer)
