"""`playground bench shootout`: bots play a heat at ten moves a second, with the wall open."""

import asyncio
import contextlib
import itertools
import time

import msgspec

from games.core import Json
from playground.bench.browser import Browser
from playground.bench.classroom import Teacher
from playground.bench.deployment import Deployment
from playground.bench.sockets import PATIENCE_SECONDS
from playground.bench.websocket import WebSocketClient

MOVES_A_SECOND = 10
# No game on the largest board ends within the benchmark, whatever the bot does.
_HEAT = {"heats": "8", "players": "bots", "title": "Benchmark", "points": "1", "bank": 600}


async def run_heat(site: Deployment, count: int, seconds: float) -> Json:
    """Moves are counted on the wall, so a move counts once the server has played and shown it."""
    with contextlib.closing(site.network()) as network:
        teacher = await Teacher.open_room(network)
        async with asyncio.timeout(seconds + PATIENCE_SECONDS), asyncio.TaskGroup() as group:
            wall = teacher.wall
            bots = [group.create_task(_run_bot(teacher, number)) for number in range(count)]
            await wall.until(lambda frame: _bots_in(frame) == count)
            terms = {"least": 1 / MOVES_A_SECOND, "rounds": 0, "seconds": 0, "tile": 0}
            await teacher.browser.submit(teacher.room + "plan/shootout/2048", _HEAT | terms)
            await wall.command("next")
            await wall.until(lambda frame: _is_under_way(frame, count))
            before, start = _moves(wall.frame), time.monotonic()
            await wall.until(lambda _frame: time.monotonic() - start >= seconds)
            after, elapsed = _moves(wall.frame), time.monotonic() - start
            for bot in bots:
                bot.cancel()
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


async def _run_bot(teacher: Teacher, number: int) -> None:
    """Speaks the bot socket as the relay does, until it is cancelled. It turns in circles."""
    browser, lost = Browser(teacher.browser.network), asyncio.Event()
    circle = itertools.cycle("SWNE")
    asked = {"version": 1, "link": browser.url + teacher.room, "name": f"Bot {number}"}
    _path, answer = await browser.get("/bots/enter", msgspec.json.encode(asked))
    path = f"/ws/bots/{msgspec.json.decode(answer)['token']}/?version=1&game=2048"

    def hear(text: bytes) -> None:
        if (message := msgspec.json.decode(text))["type"] == "turn":
            move = {"type": "answer", "turn": message["turn"], "action": next(circle)}
            client.send(msgspec.json.encode(move))

    client = WebSocketClient(browser.network.port, path, "", hear, lost.set)
    with contextlib.closing(client):
        await client.open()
        await lost.wait()
    raise ConnectionError("the server has closed a bot's socket")
