"""`playground bench soak`: a light load in which everything comes and goes, and the memory."""

import asyncio
import contextlib
import itertools
import random
import statistics
import time
from collections import Counter
from collections.abc import Callable

import psutil

from games.core import Json
from playground.bench.browser import Browser
from playground.bench.classroom import Pace, Student, Teacher
from playground.bench.deployment import Deployment
from playground.bench.figures import Meter
from playground.bench.lesson import ACTIVITIES
from playground.bench.sockets import PATIENCE_SECONDS, Network

_STUDENTS = 12
_ACTIVITY_SECONDS = 10
_WATCH_SECONDS = 8
_SAMPLES = 180
_SAMPLES_A_READING = 6
_PAGES = (
    "/",
    "/games/",
    "/class/",
    "/join",
    "/backgammon/new",
    "/2048/new",
    "/pacman/new",
    "/pacman/scores",
    "/coach/",
    "/lab/",
    "/bots/",
)
_SHOWS: tuple[tuple[str, Json], ...] = (
    ("/2048/watch", {"bots": "default"}),
    ("/pacman/new", {"agent": "starter"}),
    ("/2048/watch", {"bots": "random"}),
    ("/pacman/new", {"agent": "mcts"}),
)


class _Load:
    """Its loops run until they are cancelled. One that gets stuck fails the benchmark."""

    def __init__(self, network: Network) -> None:
        self._network, self._rng = network, random.Random(0)
        self.done: Counter[str] = Counter()

    async def teach(self) -> None:
        while True:
            async with asyncio.TaskGroup() as group:
                await self._lesson(group)
            self.done["rooms"] += 1

    async def _lesson(self, group: asyncio.TaskGroup) -> None:
        """A new room goes through every activity. Before each, a student leaves and one comes."""
        teacher, present = await Teacher.open_room(self._network), list[asyncio.Task[None]]()
        for activity in ACTIVITIES:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while len(present) < _STUDENTS:
                    present.append(group.create_task((await self._admit(teacher)).attend()))
                await teacher.start(*activity.split("-"))
                await asyncio.sleep(_ACTIVITY_SECONDS)
                present.pop(0).cancel()
                await teacher.end()
                await teacher.browser.get(teacher.room + "results")
            self.done["activities"] += 1
        for task in present:
            task.cancel()
        teacher.wall.close()

    async def _admit(self, teacher: Teacher) -> Student:
        self.done["students"] += 1
        name = f"Student {self.done['students']}"
        student = Student(Browser(self._network), name, Pace(1, self._rng), self._rng)
        await student.join(teacher.room)
        return student

    async def watch(self) -> None:
        for form, fields in itertools.cycle(_SHOWS):
            browser = Browser(self._network)
            path, _page = await browser.submit(form, fields)
            with contextlib.closing(await browser.open_page(path)) as socket:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    await socket.until(bool)
                await asyncio.sleep(_WATCH_SECONDS)
            self.done["shows"] += 1
            await asyncio.sleep(_WATCH_SECONDS)

    async def browse(self) -> None:
        while True:
            browser = Browser(self._network)
            for path in _PAGES:
                await browser.get(path)
                self.done["pages"] += 1
                await asyncio.sleep(1)


async def run_soak(
    site: Deployment, minutes: float, warm_up: float, report: Callable[[float, float], None]
) -> Json:
    """`warm_up` minutes come before the measured ones. `report` gets each sample."""
    network, server = site.network(), psutil.Process(site.servers[0].process.pid)
    churn, meter, start = _Load(network), Meter(site), time.monotonic()
    step, series = minutes / _SAMPLES, list[tuple[float, float]]()
    early = int(warm_up / step)
    with contextlib.closing(network):
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(loop()) for loop in (churn.teach, churn.watch, churn.browse)]
            for number in range(-early, _SAMPLES + 1):
                minute = warm_up + number * step
                await asyncio.sleep(start + 60 * minute - time.monotonic())
                series.append((round(minute, 3), round(server.memory_info().rss / 1e6, 2)))
                report(*series[-1])
            for task in tasks:
                task.cancel()
    measured = [megabytes for _minute, megabytes in series[early:]]
    first = statistics.median(measured[:_SAMPLES_A_READING])
    last = statistics.median(measured[-_SAMPLES_A_READING:])
    return {
        "minutes": minutes,
        "warm_up_minutes": warm_up,
        "growth": round(last / first - 1, 4),
        "after_warm_up_mb": round(first, 1),
        "at_end_mb": round(last, 1),
        "peak_mb": max(measured),
        "done": dict(churn.done),
        "cores": meter.cores(),
        **network.troubles(),
        "series": series,
    }
