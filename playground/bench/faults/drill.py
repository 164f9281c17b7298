"""Runs the lesson and the faults side by side, and then the audit."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from games.core import Json
from playground.bench.deployment import Deployment
from playground.bench.faults.audit import audit
from playground.bench.faults.injection import Injector, kinds_for
from playground.bench.faults.lesson import Lesson
from playground.bench.faults.plan import Fault, Part, plan_lesson
from playground.bench.faults.stored import read_stored
from playground.bench.ledger import Ledger

MOST_TAKEOVER_SECONDS = 10
_PATIENCE_SECONDS = 90
_JOBS_SECONDS = 180
_POLL_SECONDS = 0.1


class Drill:
    def __init__(
        self, site: Deployment, students: int, seed: int, report: Callable[[str], None]
    ) -> None:
        self._site, self._seed, self._report = site, seed, report
        self._network = site.network()
        self._lesson = Lesson(self._network, students, seed)
        self._injector = Injector(site, self._network, self._lesson)
        self._injected: list[Json] = []
        self._doing = "opening the room"

    def run(self, count: int) -> Json:
        """A drill that breaks off is audited as far as it got."""
        start, failures = time.monotonic(), []
        try:
            asyncio.run(self._run(plan_lesson(count, self._seed, kinds_for(self._site))))
        except* Exception as errors:
            failures = [f"broken off while {self._doing}: {each!r}" for each in _leaves(errors)]
        seconds, ledger = time.monotonic() - start, self._lesson.ledger
        stored = read_stored(self._site)
        found = audit(ledger, stored)
        takeovers = [round(each, 2) for each in self._injector.takeovers]
        slow = [f"a takeover took {each} s" for each in takeovers if each >= MOST_TAKEOVER_SECONDS]
        mismatches = failures + found.mismatches + slow
        rewinds = [ticks for notes in ledger.games.values() for ticks in notes.rewinds]
        return {
            "faults": len(self._injected),
            "lost": len(found.lost),
            "doubled": len(found.doubled),
            "mismatches": len(mismatches),
            "problems": found.lost + found.doubled + mismatches,
            "seed": self._seed,
            "database": "postgres" if self._site.postgres else "sqlite",
            "seconds": round(seconds),
            "acknowledged": _acknowledged(ledger),
            "games": len(stored.games),
            "standings": len(ledger.standings),
            "jobs_resumed": sum(job["run"] > 1 for job in stored.jobs),
            "by_kind": dict(Counter(each["kind"] for each in self._injected)),
            "takeovers": len(takeovers),
            "longest_takeover_seconds": max(takeovers, default=None),
            "longest_rewind_ticks": max(rewinds, default=0),
            **self._network.troubles(),
            "injected": self._injected,
        }

    async def _run(self, parts: list[Part]) -> None:
        # Requests to a frozen server must not keep the others waiting for a thread.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(200))
        try:
            async with asyncio.TaskGroup() as group:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    students = await self._lesson.open(group)
                for part in parts:
                    await self._teach(part, group)
                await self._recovery()
                for student in students:
                    student.cancel()
        finally:
            self._network.close()
        self._doing = "waiting for the jobs"
        await self._injector.wait_for_servers()
        for _ in range(_JOBS_SECONDS):
            self._injector.keep_worker_running()
            jobs = (await asyncio.to_thread(read_stored, self._site)).jobs
            if not any(job["state"] in ("queued", "running") for job in jobs):
                break
            await asyncio.sleep(1)

    async def _teach(self, part: Part, group: asyncio.TaskGroup) -> None:
        """Its first fault meets the activity's start, and its last one the end."""
        self._report(f"Activity: {part.format} {part.game}")
        stop = asyncio.Event()
        teaching = group.create_task(self._lesson.teach(part, stop))
        for fault in part.faults:
            await asyncio.sleep(fault.after_seconds)
            if fault is part.faults[-1]:
                stop.set()
                await asyncio.sleep(fault.after_seconds / 10)
            await self._inject(fault)
        stop.set()
        self._doing = f"ending {part.format} {part.game}"
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await teaching

    async def _inject(self, fault: Fault) -> None:
        number, start = len(self._injected) + 1, time.monotonic()
        self._doing = f"handling fault {number}, {fault.kind}"
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await self._injector.inject(fault)
        entry: Json = {"kind": fault.kind, "seconds": None}
        self._injected.append(entry)
        await self._recovery()
        entry["seconds"] = round(time.monotonic() - start, 1)
        self._report(f"Fault {number}: {fault.kind}; all play again after {entry['seconds']} s")

    async def _recovery(self) -> None:
        """Until every page has been connected, and all that it had asked for is answered."""
        network, start = self._network, time.monotonic()
        away = set(network.sockets)
        while time.monotonic() - start < _PATIENCE_SECONDS:
            await asyncio.sleep(_POLL_SECONDS)
            away = {socket for socket in away & network.sockets if not socket.is_open}
            waiting = {socket for (socket, _), since in network.requests.items() if since < start}
            if not (away or waiting):
                return
        paths = sorted({socket.path for socket in away | waiting})
        raise TimeoutError(f"{len(away)} pages are away and {len(waiting)} unanswered: {paths}")


def _acknowledged(ledger: Ledger) -> Json:
    games = ledger.games.values()
    joins_and_starts = len(ledger.students) + len(ledger.activities)
    return {
        "turns": sum(turn.acknowledged for notes in games for turn in notes.turns),
        "votes": sum(vote.acknowledged for votes in ledger.votes.values() for vote in votes),
        "commands": joins_and_starts + ledger.steps.total() + sum(notes.left for notes in games),
        "ticks": sum(len(notes.summaries) for notes in games),
        "jobs": len(ledger.jobs),
    }


def _leaves(error: BaseException) -> list[BaseException]:
    if isinstance(error, BaseExceptionGroup):
        return [leaf for each in error.exceptions for leaf in _leaves(each)]
    return [error]
