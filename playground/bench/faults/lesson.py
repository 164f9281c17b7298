"""The class of the drill: what its teacher and its students do while the faults strike."""

import asyncio
import contextlib
import random

import msgspec

from playground.bench.browser import Browser
from playground.bench.classroom import Pace, Student, Teacher
from playground.bench.faults.plan import Part
from playground.bench.ledger import Ledger
from playground.bench.sockets import RETRY_SECONDS, Network, Refused

# The quick ones see to it that writes are under way whenever a fault strikes.
_THINKING_SECONDS = (0.15, 0.6, 1.2, 1.2)
_TURN_SECONDS = 4
_GIVING_UP = 0.1
_ROLLOUT = {"id": "4HPwATDgc/ABMA", "cubeless": "on", "trials": 144}


class Lesson:
    teacher: Teacher

    def __init__(self, network: Network, students: int, seed: int) -> None:
        self.ledger, self._network, self._rng = Ledger(), network, random.Random(seed)
        self._students = []
        for number in range(students):
            rng = random.Random(f"{seed} {number}")
            pace = Pace(_THINKING_SECONDS[number % len(_THINKING_SECONDS)], rng)
            self._students.append(
                Student(Browser(network), f"Student {number}", pace, rng, self.ledger)
            )

    async def open(self, group: asyncio.TaskGroup) -> list[asyncio.Task[None]]:
        """Gives the students' tasks, which run until they are cancelled."""
        self.teacher = await Teacher.open_room(self._network)
        await asyncio.gather(*(student.join(self.teacher.room) for student in self._students))
        return [group.create_task(student.attend()) for student in self._students]

    async def teach(self, part: Part, stop: asyncio.Event) -> None:
        """One activity, until `stop` is set, and until every page has shown its end."""
        await self._start(part)
        await self.submit_job()
        await asyncio.sleep(_TURN_SECONDS)
        while True:
            await self._move_along(part)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_TURN_SECONDS):
                    await stop.wait()
                break
        await self.teacher.end()
        closed = self.teacher.activity
        self.ledger.standings[closed["id"]] = closed["standings"]["rows"]
        for student in self._students:
            await student.room_socket.until(
                lambda frame: (
                    (frame["activity"] or {}).get("id") == closed["id"]
                    and frame["activity"]["phase"] == "closed"
                )
            )
            if student.game:
                await student.game.until(lambda frame: frame["status"] == "finished")

    async def submit_job(self) -> str:
        """A rollout, for a visitor from outside the class."""
        browser = Browser(self._network)
        await browser.get("/2048/new")  # Any form brings the token.
        _path, answer = await browser.post("/coach/rollouts", _ROLLOUT)
        self.ledger.jobs.append(job := msgspec.json.decode(answer)["job"])
        return str(job)

    async def _start(self, part: Part) -> None:
        while True:
            try:
                await self.teacher.start(part.format, part.game)
            except Refused as refusal:
                if refusal.args != ("forbidden",):  # Too few are back for a tournament.
                    raise
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self.ledger.activities.append((part.format, part.game))
                return

    async def _move_along(self, part: Part) -> None:
        """Some give up, or no match would end in time. The host takes the step that is offered."""
        share = 0.7 if part.format == "tournament" else _GIVING_UP
        leaving = [student for student in self._students if self._rng.random() < share]
        await asyncio.gather(*(student.give_up() for student in leaving))
        activity = self.teacher.activity
        for action in activity["actions"][:1]:
            with contextlib.suppress(Refused):
                await self.teacher.wall.command(action["name"])
                self.ledger.steps[activity["id"]] += 1
