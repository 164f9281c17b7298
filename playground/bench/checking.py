"""`playground bench checks`: a lecture checks its exercises while another class plays.

The class plays twice, first with the lecture idle. Every second student makes a known mistake,
which costs the judge most. The lecture's host has the grid open.
"""

import asyncio
import contextlib
import json
import multiprocessing
import random
import time
from collections.abc import Sequence
from concurrent.futures import Executor, ProcessPoolExecutor

import msgspec

from games.core import Json
from playground.bench.browser import Browser
from playground.bench.classroom import Pace, Student, Teacher
from playground.bench.deployment import Deployment
from playground.bench.figures import quantiles_ms
from playground.bench.lesson import measure_activity
from playground.bench.sockets import Refused
from playground.exercises.catalog import find_exercise
from playground.exercises.exercise import RIGHT

_GRID_SECONDS = 3
_CODE = "# A line of a student's solution, of which there are about forty.\n" * 40


async def run_checks(
    site: Deployment,
    exercises: Sequence[str],
    count: int,
    players: int,
    activity: str,
    seconds: float,
) -> Json:
    """Each of `count` students checks once within `seconds`, the exercises in turn."""
    # Students compute on their own machines. In this process, that would delay the players.
    solving = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"))
    with solving, contextlib.closing(site.network()) as network:
        lecturer, teacher = await Teacher.open_room(network), await Teacher.open_room(network)
        path = lecturer.room.replace("/class/", "/assignments/")
        await lecturer.browser.submit(f"{path}assign", {"exercises": exercises, "points": 10})
        lecture, playing = await _seated(lecturer, count), await _seated(teacher, players)
        seating = [(student, teacher) for student in playing]
        for name in exercises:  # Loads it in both processes.
            await _check(lecture[0].browser, path, name, False, solving)
        waits: list[float] = []

        async def check_in_turn(number: int, student: Student) -> None:
            await asyncio.sleep(random.Random(number).uniform(0, seconds))
            name = exercises[number // 2 % len(exercises)]
            with contextlib.suppress(Refused):  # The network counts it.
                waits.append(await _check(student.browser, path, name, number % 2 == 0, solving))

        async def check_all() -> None:
            watching = asyncio.create_task(_watch_grid(lecturer.browser, path))
            try:
                await asyncio.gather(*(check_in_turn(*each) for each in enumerate(lecture)))
            finally:
                watching.cancel()

        alone = await measure_activity(site, [teacher], seating, activity, seconds)
        beside = await measure_activity(site, [teacher], seating, activity, seconds, check_all)
        grid = json.loads((await lecturer.browser.get(f"{path}grid"))[1])
    return {
        "students": count,
        "checked": len(waits),
        "passed": sum(each["done"] for each in grid["exercises"]),
        "refused": network.refusals.total(),
        **quantiles_ms(waits, check_median_ms=0.5, check_p95_ms=0.95),
        "alone": alone,
        "beside": beside,
        "ratio": round(beside["p95_ms"] / alone["p95_ms"], 2),
        "median_ratio": round(beside["median_ms"] / alone["median_ms"], 2),
    }


async def _seated(teacher: Teacher, count: int) -> list[Student]:
    rng, network = random.Random(0), teacher.browser.network
    students = [
        Student(Browser(network), f"Student {at}", Pace(0, rng), rng) for at in range(count)
    ]
    await asyncio.gather(*(student.join(teacher.room) for student in students))
    return students


async def _watch_grid(browser: Browser, path: str) -> None:
    while True:
        await browser.get(f"{path}grid")
        await asyncio.sleep(_GRID_SECONDS)


async def _check(
    browser: Browser, path: str, name: str, is_right: bool, solving: Executor
) -> float:
    """Saves and checks, as the page does. Gives the seconds that the server took to check."""
    page, draft = f"{path}solve/{name}/", {"text": _CODE, "language": "python", "revision": 0}
    await browser.post_json(f"{page}save", json.dumps(draft))
    began = time.monotonic()
    _path, cases = await browser.get(f"{page}cases")
    waited = time.monotonic() - began
    body = await asyncio.wrap_future(solving.submit(_answered, name, cases, is_right))
    began = time.monotonic()
    if json.loads(await browser.post_json(f"{page}check", body))["is_right"] != is_right:
        raise RuntimeError(f"The server has misjudged a solution of {name}.")
    return waited + time.monotonic() - began


def _answered(name: str, cases: str, is_right: bool) -> str:
    exercise, sent = find_exercise(name), json.loads(cases)
    mistake = RIGHT if is_right else exercise.mistakes[-1]
    report = {"answers": [exercise.solve(case, mistake) for case in sent["request"]["cases"]]}
    check = {"ticket": sent["ticket"], "language": "python", "text": _CODE, "report": report}
    return msgspec.json.encode(check).decode()
