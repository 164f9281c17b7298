"""`playground bench school` and `scaling`: rooms of students at turn-based games."""

import asyncio
import contextlib
import random
import time

from games.core import Json
from playground.bench.browser import Browser
from playground.bench.classroom import Pace, Student, Teacher
from playground.bench.deployment import Deployment, deployed
from playground.bench.figures import Meter, quantiles_ms
from playground.bench.sockets import PATIENCE_SECONDS, Network

_PERIOD_SECONDS = 2.0
_WARM_UP_SECONDS = 4.0
_GRACE_SECONDS = 2.0
_MIX = ("backgammon", "2048")


class Timetable(Pace):
    """Actions fall due every `period` seconds, whether or not the server keeps up.

    A delay counts from then, so a slow answer also counts against the actions behind it.
    """

    def __init__(self, period: float, rng: random.Random, start: asyncio.Future[float]) -> None:
        super().__init__(period, rng)
        self._start, self._offset = start, rng.uniform(0, period)
        self._seen_at: list[float] = []

    async def wait(self) -> None:
        await asyncio.shield(self._start)
        await asyncio.sleep(self._due(len(self._seen_at)) - time.monotonic())

    def seen(self) -> None:
        self._seen_at.append(time.monotonic())

    def count_seen(self, begin: float, end: float) -> int:
        return sum(begin <= moment < end for moment in self._seen_at)

    def delays(self, begin: float, end: float, now: float) -> list[float]:
        """Of all actions due from `begin` to `end`. One not seen has waited until `now`."""
        slots = range(int((end - self._due(0)) / self.period) + 1)
        moments = self._seen_at + [now] * len(slots)
        return [moments[slot] - self._due(slot) for slot in slots if begin <= self._due(slot) < end]

    def _due(self, slot: int) -> float:
        return self._start.result() + self._offset + slot * self.period


async def run_school(site: Deployment, count: int, rooms: int, seconds: float) -> Json:
    """Every other room plays backgammon against the usual agent, and the rest 2048."""
    network, start = site.network(), asyncio.Future[float]()
    rngs = [random.Random(number) for number in range(count)]
    timetables = [Timetable(_PERIOD_SECONDS, rng, start) for rng in rngs]
    students = [
        Student(Browser(network), f"Student {number}", timetables[number], rngs[number])
        for number in range(count)
    ]
    with contextlib.closing(network):
        async with asyncio.TaskGroup() as group:
            tasks = []
            for room in range(min(rooms, count)):
                tasks += await _seat(network, students[room::rooms], _MIX[room % len(_MIX)], group)
            start.set_result(time.monotonic())
            await asyncio.sleep(_WARM_UP_SECONDS)
            meter, begin = Meter(site), time.monotonic()
            await asyncio.sleep(seconds)
            spent, cores, end = meter.seconds(), meter.cores(), time.monotonic()
            await asyncio.sleep(_GRACE_SECONDS)
            for task in tasks:
                task.cancel()
            now = time.monotonic()
    delays = [each.delays(begin, end, now) for each in timetables]
    actions = sum(each.count_seen(begin, end) for each in timetables)
    by_game: dict[str, list[float]] = {game: [] for game in _MIX}
    for number, own in enumerate(delays):
        by_game[_MIX[number % rooms % len(_MIX)]] += own
    every_delay = [delay for own in delays for delay in own]
    return {
        "students": count,
        "rooms": min(rooms, count),
        "processes": len(site.servers),
        "database": "postgres" if site.postgres else "sqlite",
        "actions": actions,
        "wanted_per_second": count / _PERIOD_SECONDS,
        "actions_per_second": round(actions / (end - begin), 1),
        **quantiles_ms(every_delay, median_ms=0.5, p95_ms=0.95, p99_ms=0.99),
        "games": {game: quantiles_ms(own, p95_ms=0.95) for game, own in by_game.items()},
        "cores": cores,
        "cpu_ms_per_action": {
            name: round(1000 * each / max(1, actions), 3) for name, each in spent.items()
        },
        **network.troubles(),
    }


async def _seat(
    network: Network, students: list[Student], game: str, group: asyncio.TaskGroup
) -> list[asyncio.Task[None]]:
    """Open a room, and return once all its students have their game before them."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        teacher = await Teacher.open_room(network)
        await asyncio.gather(*(student.join(teacher.room) for student in students))
        await teacher.start("free", game)
        tasks = [group.create_task(student.attend()) for student in students]
        for student in students:
            await student.has_sat_down.wait()
    return tasks


def compare_scaling(count: int, rooms: int, seconds: float, *, with_four: bool = False) -> Json:
    """One process goes last, so that a missing service is told at once."""
    runs = {}
    for name, processes in [("four", 4)] * with_four + [("two", 2), ("one", 1)]:
        with deployed(processes) as site:
            runs[name] = asyncio.run(run_school(site, count, rooms, seconds))
    spent = {name: run["cpu_ms_per_action"]["server"] for name, run in runs.items()}
    ratios = {"ratio": round(spent["two"] / spent["one"], 2)}
    if with_four:
        ratios["ratio_of_four"] = round(spent["four"] / spent["one"], 2)
    return ratios | runs
