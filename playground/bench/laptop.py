"""`playground bench laptop`: how many students play at once under a laptop's limit on sockets."""

import asyncio
import contextlib
import math
import random
import time
from collections import Counter
from collections.abc import Callable

import psutil

from games.core import Json
from playground.bench.browser import KeepAliveBrowser
from playground.bench.classroom import LARGEST_CLASS, Pace, Student, Teacher
from playground.bench.deployment import Deployment
from playground.bench.sockets import PATIENCE_SECONDS, Network, Refused

_LOOK_SECONDS = 0.2


class _Student(Student):
    """`ending` says why they are out: "refused" or "failed"."""

    browser: KeepAliveBrowser

    def __init__(self, network: Network, number: int, period: float) -> None:
        rng = random.Random(number)
        super().__init__(KeepAliveBrowser(network), f"Student {number}", Pace(period, rng), rng)
        self.has_joined, self.ending = False, ""
        self._earlier_moves = 0

    @property
    def moves(self) -> int:
        return sum(turn.acknowledged for turn in self.notes.turns) - self._earlier_moves

    def count_from_now(self) -> None:
        self._earlier_moves += self.moves

    async def join_and_attend(self, room: str) -> None:
        """Until it is cancelled, refused or cut off."""
        try:
            await self.join(room)
            self.has_joined = True
            await self.attend()
        except Refused as refusal:
            self.ending = "refused" if refusal.args[0] == 503 else "failed"
        except (OSError, EOFError):
            self.ending = "failed"

    def is_out(self) -> bool:
        """One whose socket is refused gives up, where a page would go on trying."""
        socket = getattr(self, "room_socket", None)
        if not self.ending and socket and socket.refusal == "busy" and not socket.openings:
            self.ending = "refused"
            socket.close()
        return bool(self.ending)


async def run_laptop(site: Deployment, count: int, moves: int, period: float) -> Json:
    """All join together and get a game of 2048. Moves count once everybody has theirs open."""
    network, [server] = site.network(), site.servers
    process = psutil.Process(server.process.pid)
    students = [_Student(network, number, period) for number in range(count)]
    start, most_files = time.monotonic(), 0

    async def until_all(condition: Callable[[_Student], bool]) -> float:
        """Or until, for a long time, no other student has got there."""
        nonlocal most_files
        waiting, deadline = students, time.monotonic() + PATIENCE_SECONDS
        while waiting and server.process.poll() is None and time.monotonic() < deadline:
            await asyncio.sleep(_LOOK_SECONDS)
            with contextlib.suppress(psutil.NoSuchProcess):
                files = process.num_handles() if psutil.WINDOWS else process.num_fds()  # type: ignore[attr-defined]
                most_files = max(most_files, files)
            still = [each for each in waiting if not (each.is_out() or condition(each))]
            if len(still) < len(waiting):
                waiting, deadline = still, time.monotonic() + PATIENCE_SECONDS
        return round(time.monotonic() - start, 1)

    teachers = [await Teacher.open_room(network) for _ in range(math.ceil(count / LARGEST_CLASS))]
    for teacher in teachers:
        await teacher.wall.until(bool)
    tasks = [
        asyncio.create_task(student.join_and_attend(teachers[number % len(teachers)].room))
        for number, student in enumerate(students)
    ]
    try:
        joined = await until_all(lambda student: student.has_joined)
        tasks += [asyncio.create_task(teacher.start("free", "2048")) for teacher in teachers]
        seated = await until_all(lambda student: student.has_sat_down.is_set())
        for student in students:
            student.count_from_now()
        await until_all(lambda student: student.moves >= moves)
        endings = Counter(
            student.ending or ("played" if student.moves >= moves else "failed")
            for student in students
        )
        return {
            "students": count,
            "rooms": len(teachers),
            **{name: endings[name] for name in ("played", "refused", "failed")},
            "server_alive": server.process.poll() is None,
            "joined_seconds": joined,
            "seated_seconds": seated,
            "most_open_files": most_files,
            "idle_connections": sum(student.browser.idle_connections for student in students),
            **network.troubles(),
        }
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        network.close()
        for student in students:
            student.browser.close()
