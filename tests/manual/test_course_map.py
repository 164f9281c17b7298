"""docs/course-map.md holds to the lessons and exercises that are shipped."""

import re

from playground.exercises.catalog import NAMES
from playground.lessons.library import shipped
from tests.support.server import ROOT

WEEKS = re.findall(
    r"^\| (\d+) \|[^|]+\|([^|]+)\|([^|]+)\|$",
    (ROOT / "docs/course-map.md").read_text("utf-8"),
    re.MULTILINE,
)


def test_twelve_weeks_have_each_lesson_once():
    assert [int(week) for week, _meeting, _exercise in WEEKS] == list(range(1, 13))
    titles = re.findall(r"Lesson \[(.+?)\]", "".join(meeting for _, meeting, _ in WEEKS))
    assert sorted(titles) == sorted(each.title for each in shipped().values())


def test_the_exercises_come_in_the_order_of_the_course():
    names = re.findall(r"`(.+?)`", "".join(exercise for _, _, exercise in WEEKS))
    assert names == list(NAMES)
