"""`playground bench school` and `scaling`: rooms of students at turn-based games."""

import asyncio
import random
import time

from games.core import Json
from playground.bench.client import PATIENCE_SECONDS
from playground.bench.deployment import Deployment, deployed
from playground.bench.device import Device
from playground.bench.figures import Meter, quantiles_ms
from playground.bench.network import Network
from playground.bench.pace import Timetable
from playground.bench.pupil import Pupil
from playground.bench.teacher import Teacher

_PERIOD_SECONDS = 2.0
_WARM_UP_SECONDS = 4.0
_GRACE_SECONDS = 2.0
_MIX = ("backgammon", "2048")


async def run_school(site: Deployment, count: int, rooms: int, seconds: float) -> Json:
    """Every other room plays backgammon against the usual agent, and the rest 2048."""
    network, start = Network(site.ports), asyncio.Future[float]()
    lucks = [random.Random(number) for number in range(count)]
    timetables = [Timetable(_PERIOD_SECONDS, luck, start) for luck in lucks]
    pupils = [
        Pupil(Device(network), f"Student {number}", timetables[number], lucks[number])
        for number in range(count)
    ]
    try:
        async with asyncio.TaskGroup() as group:
            tasks = []
            for room in range(min(rooms, count)):
                tasks += await _seat(network, pupils[room::rooms], _MIX[room % len(_MIX)], group)
            start.set_result(time.monotonic())
            await asyncio.sleep(_WARM_UP_SECONDS)
            meter, begin = Meter(site), time.monotonic()
            await asyncio.sleep(seconds)
            spent, cores, end = meter.seconds(), meter.cores(), time.monotonic()
            await asyncio.sleep(_GRACE_SECONDS)
            for task in tasks:
                task.cancel()
            now = time.monotonic()
    finally:
        network.close()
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
    network: Network, pupils: list[Pupil], game: str, group: asyncio.TaskGroup
) -> list[asyncio.Task[None]]:
    """Open a room, and return once all its students have their game before them."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        teacher = await Teacher.open_room(network)
        await asyncio.gather(*(pupil.join(teacher.room) for pupil in pupils))
        await teacher.start("free", game)
        tasks = [group.create_task(pupil.attend()) for pupil in pupils]
        for pupil in pupils:
            await pupil.has_sat_down.wait()
    return tasks


def compare_scaling(count: int, rooms: int, seconds: float) -> Json:
    """Two processes go first, so that a missing service is told at once."""
    runs = {}
    for name, processes in (("two", 2), ("one", 1)):
        with deployed(processes) as site:
            runs[name] = asyncio.run(run_school(site, count, rooms, seconds))
    one, two = (runs[name]["cpu_ms_per_action"]["server"] for name in ("one", "two"))
    return {"ratio": round(two / one, 2), **runs}
