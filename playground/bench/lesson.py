"""`playground bench class`: a class goes through every activity, with the wall open."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Sequence

from games.core import Json
from playground.bench.players import MazePlayer, Player, SlidePlayer, TurnPlayer, Voter
from playground.bench.room import Room, Student

_PLAYERS: dict[str, type[Player]] = {
    "backgammon": TurnPlayer,
    "2048": SlidePlayer,
    "pacman": MazePlayer,
}
GAMES = list(_PLAYERS)
ACTIVITIES: dict[str, type[Player]] = {
    **{f"{name}-{game}": _PLAYERS[game] for name in ("free", "same") for game in GAMES},
    "tournament-backgammon": TurnPlayer,
    "poll-backgammon": Voter,
}


async def run_lesson(
    url: str, activities: Sequence[str], count: int, seconds: float
) -> AsyncIterator[Json]:
    """The figures of one activity after another."""
    room = await Room.open(url)
    students = await room.admit(count)
    for activity in activities:
        yield await _measure(room, students, activity, seconds)
    await asyncio.gather(room.wall.close(), *(student.bar.close() for student in students))


async def _measure(room: Room, students: list[Student], activity: str, seconds: float) -> Json:
    await room.start(*activity.split("-"))
    started = room.wall.frame["activity"]["id"]
    for student in students:
        await student.bar.until(lambda frame: (frame["activity"] or {}).get("id") == started)
    players = [
        ACTIVITIES[activity](student, random.Random(number))
        for number, student in enumerate(students)
        if student.bar.frame["activity"]["plays"] or activity.startswith("poll")
    ]
    await asyncio.gather(*(player.sit_down() for player in players))
    start = time.monotonic()
    await asyncio.gather(*(player.play(start, seconds) for player in players))
    await asyncio.gather(*(player.get_up() for player in players))
    await room.end()
    delays = sorted(delay for player in players for delay in player.delays)
    return {
        "activity": activity,
        "actions": len(delays),
        "median_ms": _milliseconds(delays, 0.5),
        "p95_ms": _milliseconds(delays, 0.95),
        **_ticking([player for player in players if isinstance(player, MazePlayer)]),
    }


def _milliseconds(in_order: Sequence[float], quantile: float) -> float | None:
    return round(1000 * in_order[int(quantile * len(in_order))], 1) if in_order else None


def _ticking(players: list[MazePlayer]) -> Json:
    """The rate of the student who got the fewest ticks, and how unevenly frames came."""
    running = [player.gaps for player in players if player.gaps]
    if not running:
        return {}
    rates = [sum(ticks for _, ticks in gaps) / sum(gap for gap, _ in gaps) for gaps in running]
    waits = sorted(gap for gaps in running for gap, _ in gaps)
    return {"slowest_hz": round(min(rates), 2), "p99_gap_ms": _milliseconds(waits, 0.99)}
