"""`playground bench class`: a class goes through every activity, with the wall open.

Students act on a schedule, whether or not the server keeps up. A delay counts from the moment at
which the action was due, so a slow answer also counts against the actions that had to wait for it.
"""

import asyncio
import contextlib
import itertools
import random
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Sequence

from games.core import Json
from playground.bench.browser import Browser
from playground.bench.classroom import Pace, Student, Teacher, any_action
from playground.bench.deployment import GAMES, Deployment
from playground.bench.figures import Meter, quantiles_ms
from playground.bench.ledger import GameNotes
from playground.bench.pacman import PacmanPlayer
from playground.bench.sockets import PATIENCE_SECONDS, Head, PageSocket


class _Player(ABC):
    """One student in one activity. `socket` is the game's, or in a poll the room's."""

    period = 2.0

    def __init__(self, student: Student, socket: PageSocket, rng: random.Random) -> None:
        self.student, self.socket, self.rng = student, socket, rng
        self.delays: list[float] = []

    async def play(self, start: float, seconds: float) -> None:
        offset = self.rng.uniform(0, self.period)
        for slot in range(max(1, round(seconds / self.period))):
            due = start + offset + slot * self.period
            await asyncio.sleep(due - time.monotonic())
            if await self.act(self.socket.frame):
                self.delays.append(time.monotonic() - due)
        await asyncio.sleep(start + seconds - time.monotonic())

    @abstractmethod
    async def act(self, frame: Json) -> bool:
        """Returns once their own frame shows the action. False if it was not their turn."""


class _TurnPlayer(_Player):
    async def act(self, frame: Json) -> bool:
        names = [player["name"] for player in frame["players"]]
        is_on_turn = frame["actor"] == names.index(self.student.name)
        return is_on_turn and await self.socket.act(frame["seq"], self.choose(frame["legal"]))

    def choose(self, legal: Json) -> str:
        return any_action(legal, self.rng)


class _Twenty48Player(_TurnPlayer):
    period = 0.2

    def choose(self, legal: Json) -> str:
        """Into a corner, which keeps a game going for a minute or so."""
        return str(min((each for each in legal["actions"] if each in "SWEN"), key="SWEN".find))


class _Pacman(_Player):
    """`gaps` holds the seconds and the ticks between frames while she runs."""

    async def play(self, start: float, seconds: float) -> None:
        self.gaps: list[tuple[float, int]] = []
        self._player, self._last = PacmanPlayer(self.socket, GameNotes()), (-1, 0, 0.0)
        self.socket.on_frame = self._watch
        await self.socket.command("resume")
        await super().play(start, seconds)

    async def act(self, frame: Json) -> bool:
        if frame["phase"] != "playing" or frame["status"] != "playing":
            return False
        number = self._player.steer(self.rng)
        if frame["paused"]:
            await self.socket.command("resume")
        later = await self.socket.until(
            lambda later: later["steered"] >= number or later["epoch"] != frame["epoch"]
        )
        return bool(later["steered"] >= number)

    def _watch(self, head: Head) -> None:
        frame, now = self.socket.frame, time.monotonic()
        (epoch, tick), (last_epoch, last_tick, then) = (frame["epoch"], frame["seq"]), self._last
        if (epoch, tick) != (last_epoch, last_tick):
            self._last = (epoch, tick, now)
            if epoch == last_epoch and frame["phase"] == "playing":
                self.gaps.append((now - then, tick - last_tick))
        self._player.watch(head)


class _Voter(_Player):
    """Changes their mind again and again."""

    async def act(self, frame: Json) -> bool:
        question = frame["activity"]["question"]
        vote = {"question": question["number"], "action": any_action(question["legal"], self.rng)}
        await self.socket.command("vote", vote)  # Their frame comes before the answer.
        return True


_PLAYERS: dict[str, type[_Player]] = {
    "backgammon": _TurnPlayer,
    "2048": _Twenty48Player,
    "pacman": _Pacman,
}
ACTIVITIES: dict[str, type[_Player]] = {
    **{f"{name}-{game}": _PLAYERS[game] for name in ("free", "same") for game in GAMES},
    "tournament-backgammon": _TurnPlayer,
    "poll-backgammon": _Voter,
}


async def run_lesson(
    site: Deployment,
    activities: Sequence[str],
    count: int,
    seconds: float,
    report: Callable[[Json], None],
    rooms: int = 1,
) -> Json:
    """`count` students sit in all `rooms` together. `report` gets each activity's figures."""
    parts, rng = [], random.Random(0)
    with contextlib.closing(site.network()) as network:
        teachers = [await Teacher.open_room(network) for _ in range(rooms)]
        names = [f"Student {number}" for number in range(1, count + 1)]
        students = [Student(Browser(network), name, Pace(0, rng), rng) for name in names]
        seating = list(zip(students, itertools.cycle(teachers)))
        await asyncio.gather(*(student.join(teacher.room) for student, teacher in seating))
        for activity in activities:
            async with asyncio.timeout(seconds + PATIENCE_SECONDS):
                parts.append(await measure_activity(site, teachers, seating, activity, seconds))
            if network.refusals:
                raise RuntimeError(f"The server has refused: {dict(network.refusals)}")
            report(parts[-1])
    slowest = max((part["p95_ms"] for part in parts if part["actions"]), default=None)
    return {"p95_ms": slowest, "students": count, "activities": parts}


async def measure_activity(
    site: Deployment,
    teachers: list[Teacher],
    seating: list[tuple[Student, Teacher]],
    name: str,
    seconds: float,
    beside: Callable[[], Awaitable[None]] = lambda: asyncio.sleep(0),
) -> Json:
    """`beside` runs while they play."""
    await asyncio.gather(*(teacher.start(*name.split("-")) for teacher in teachers))
    kind, games = ACTIVITIES[name], contextlib.ExitStack()

    async def sit_down(number: int, student: Student, teacher: Teacher) -> _Player | None:
        socket, started = student.room_socket, teacher.activity["id"]
        frame = await socket.until(lambda frame: (frame["activity"] or {}).get("id") == started)
        if kind is _Voter:
            await socket.until(lambda frame: frame["activity"].get("question"))
        elif frame["activity"]["plays"]:
            socket = games.enter_context(contextlib.closing(await student.open_game()))
            await socket.until(bool)
        else:
            return None
        return kind(student, socket, random.Random(number))

    with games:
        seated = await asyncio.gather(*(sit_down(at, *each) for at, each in enumerate(seating)))
        players, meter, start = list(filter(None, seated)), Meter(site), time.monotonic()
        await asyncio.gather(beside(), *(player.play(start, seconds) for player in players))
        cores = meter.cores()
    await asyncio.gather(*(teacher.end() for teacher in teachers))
    delays = [delay for player in players for delay in player.delays]
    return {
        "activity": name,
        "actions": len(delays),
        "cores": cores,
        **quantiles_ms(delays, median_ms=0.5, p95_ms=0.95),
        **_ticking([each.gaps for each in players if isinstance(each, _Pacman) and each.gaps]),
    }


def _ticking(running: list[list[tuple[float, int]]]) -> Json:
    """The rate of the student who got the fewest ticks, and how unevenly frames came."""
    if not running:
        return {}
    rates = [sum(ticks for _, ticks in gaps) / sum(gap for gap, _ in gaps) for gaps in running]
    waits = [gap for gaps in running for gap, _ in gaps]
    return {"slowest_hz": round(min(rates), 2), **quantiles_ms(waits, p99_gap_ms=0.99)}
