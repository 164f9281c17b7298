"""`playground bench shootout`: bots play a heat at ten moves a second, with the wall open."""

import asyncio
import itertools
import time

import msgspec

from games.core import Json
from playground.bench.client import PATIENCE_SECONDS, Visitor
from playground.bench.room import Room

MOVES_A_SECOND = 10
# No game on the largest board ends within the benchmark, whatever the bot does.
_HEAT = {"heats": "8", "players": "bots", "title": "Benchmark", "points": "1", "bank": 600}


async def run_heat(url: str, count: int, seconds: float) -> Json:
    """Moves are counted on the wall, so a move counts once the server has played and shown it."""
    room = await Room.open(url)
    async with asyncio.TaskGroup() as group:
        bots = [group.create_task(_run_bot(room, number)) for number in range(count)]
        await room.wall.until(lambda frame: _bots_in(frame) == count)
        terms = {"least": 1 / MOVES_A_SECOND, "rounds": 0, "seconds": 0, "tile": 0}
        await room.host.submit(room.path + "plan/shootout/2048", _HEAT | terms)
        await room.wall.command("next")
        await room.wall.until(lambda frame: _is_under_way(frame, count))
        before, start = _moves(room.wall.frame), time.monotonic()
        await room.wall.until(lambda _frame: time.monotonic() - start >= seconds)
        after, elapsed = _moves(room.wall.frame), time.monotonic() - start
        for bot in bots:
            bot.cancel()
    await room.wall.close()
    wanted = elapsed * MOVES_A_SECOND
    shares = [min(1, (last - first) / wanted) for first, last in zip(before, after, strict=True)]
    return {
        "bots": count,
        "moves": sum(after) - sum(before),
        "pace_held": round(sum(shares) / count, 4),
        "slowest": round(min(shares), 4),
    }


def _bots_in(frame: Json) -> int:
    return sum(bool(student["bot"]) for student in frame["students"])


def _moves(frame: Json) -> list[int]:
    return [int(tile["progress"].split()[0]) for tile in frame["activity"]["tiles"]]


def _is_under_way(frame: Json, count: int) -> bool:
    tiles = (frame["activity"] or {}).get("tiles", ())
    return sum("view" in tile for tile in tiles) == count and all(_moves(frame))


async def _run_bot(room: Room, number: int) -> None:
    """Speaks the bot socket as the relay does. It turns in circles."""
    visitor = Visitor(room.host.url)
    link = room.host.url + room.path
    asked = {"version": 1, "link": link, "name": f"Bot {number}"}
    _path, answer = await visitor.get("/bots/enter", msgspec.json.encode(asked))
    token = msgspec.json.decode(answer)["token"]
    circle = itertools.cycle("SWNE")
    async with await visitor.connect(f"/ws/bots/{token}/?version=1&game=2048") as socket:
        while True:
            async with asyncio.timeout(PATIENCE_SECONDS):
                message = msgspec.json.decode(await socket.recv())
            if message["type"] == "turn":
                move = {"type": "answer", "turn": message["turn"], "action": next(circle)}
                await socket.send(msgspec.json.encode(move), text=True)
