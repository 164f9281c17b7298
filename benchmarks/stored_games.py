"""Page and action times with 100,000 stored games, against 1,000.

    python -m benchmarks.stored_games [--postgres] [--rounds N]

Two servers run side by side and take each request in turn. The same teacher and student ask on
both, and own the same games and rooms: what grows is everybody else's.
"""

import argparse
import contextlib
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from benchmarks.stored_rows import BLOCK, CODES, GAMES, ROOM
from playground.bench.services import scratch_services
from tests.support.client import Visitor
from tests.support.roles import request
from tests.support.server import ROOT, Server

SIZES = (BLOCK, 100 * BLOCK)
_WARM_UP_ROUNDS = 2
_MOST_ROUNDS = 80


def tasks_on(server: Server, stack: contextlib.ExitStack) -> dict[str, Callable[[], object]]:
    visitors = {
        role: stack.enter_context(contextlib.closing(Visitor(server.url))) for role in CODES
    }
    for role, visitor in visitors.items():
        assert visitor.post("/games/recover", {"code": CODES[role]}).status == 200
    teacher, student = visitors["teacher"], visitors["student"]
    tab = student.open(student.new_game("2048", size=6, seed="1"))

    def page(visitor: Visitor, path: str, method: str = "GET") -> Callable[[], None]:
        def ask() -> None:
            status = request(visitor, method, path).status
            assert status == (200 if method == "GET" else 302), (path, status)

        return ask

    def sit_down() -> None:
        watching = student.connect(f"/games/{GAMES['2048']}/")
        watching.receive("frame")
        watching.connection.close()

    return {
        "Home": page(student, "/"),
        "My games": page(teacher, "/games/"),
        "A backgammon game": page(teacher, f"/games/{GAMES['backgammon']}/"),
        "A Pac-Man game": page(teacher, f"/games/{GAMES['pacman']}/"),
        "A replay's steps": page(teacher, f"/games/{GAMES['2048']}/steps"),
        "New 2048 game": page(student, "/2048/new", "POST"),
        "New Pac-Man game": page(teacher, "/pacman/new", "POST"),
        "Opening a socket": sit_down,
        "A move": lambda: tab.act(tab.frame["legal"]["actions"][0]),
        "High scores": page(student, "/pacman/scores"),
        "A host's rooms": page(teacher, "/class/"),
        "A room's console": page(teacher, f"/class/{ROOM}/host/"),
        "A room's lobby": page(student, f"/class/{ROOM}/"),
        "A room's results": page(teacher, f"/class/{ROOM}/results"),
        "The coach": page(teacher, "/coach/"),
    }


def processor_seconds(server: Server) -> float:
    if sys.platform == "linux":  # The clock of a process; psutil would count in hundredths.
        return time.clock_gettime(~server.process.pid << 3 | 2)
    return float(sum(psutil.Process(server.process.pid).cpu_times()[:2]))


def fill(server: Server, games: int) -> None:
    filling = [sys.executable, "-m", "benchmarks.stored_rows", str(games)]
    subprocess.run(filling, env=server.env, cwd=ROOT, check=True)


def measure(servers: list[Server], rounds: int) -> dict[str, list[list[tuple[float, float]]]]:
    """By task and server, the seconds that each round took: on the clock, and of the processor."""
    with contextlib.ExitStack() as stack:
        tasks = [tasks_on(server, stack) for server in servers]
        taken: dict[str, list[list[tuple[float, float]]]] = {name: [[], []] for name in tasks[0]}
        shuffler = random.Random(0)
        for number in range(-_WARM_UP_ROUNDS, rounds):
            for name in taken:
                for side in shuffler.sample(range(2), 2):
                    used, began = processor_seconds(servers[side]), time.perf_counter()
                    tasks[side][name]()
                    seconds = time.perf_counter() - began
                    if number >= 0:
                        taken[name][side].append((seconds, processor_seconds(servers[side]) - used))
            time.sleep(0.3)  # This keeps within a visitor's rate of new games.
    return taken


def report(taken: dict[str, list[list[tuple[float, float]]]]) -> None:
    sizes = "".join(f"{size:9,}" for size in SIZES) + "  ratio"
    print(
        f"{'':20}{'Median time, ms':>25}{'Server processor, ms':>27}\n{'Games':20}{sizes}  {sizes}"
    )
    ratios: list[dict[str, float]] = [{}, {}]
    for name, sides in taken.items():
        cells = []
        for column, found in enumerate(ratios):
            few, many = (1000 * statistics.median(each[column] for each in side) for side in sides)
            found[name] = many / few if few else 1.0
            cells.append(f"{few:9.1f}{many:9.1f}{found[name]:7.2f}")
        print(f"{name:20}{'  '.join(cells)}")
    for title, found in zip(("time", "processor time"), ratios, strict=True):
        worst = max(found, key=found.__getitem__)
        print(f"Worst ratio of {title}: {found[worst]:.2f} ({worst})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--postgres", action="store_true", help="on PostgreSQL and Redis")
    rounds = range(1, _MOST_ROUNDS + 1)
    parser.add_argument(
        "--rounds", type=int, default=50, choices=rounds, metavar=f"1..{_MOST_ROUNDS}"
    )
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folders = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in SIZES]
        servers = [Server(folder) for folder in folders]
        if options.postgres:
            postgres, redis = stack.enter_context(scratch_services(durable=False))
            for server in servers:
                server.env |= {"DATABASE_URL": postgres.create_database(), "REDIS_URL": redis.url}
        with ThreadPoolExecutor() as threads:
            list(threads.map(fill, servers, SIZES))
        for server in servers:
            stack.callback(server.start().kill)
        report(measure(servers, options.rounds))


if __name__ == "__main__":
    main()
