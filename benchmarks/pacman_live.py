"""How often the watched search moves late, on a server that this starts on loopback.

    python -m benchmarks.pacman_live

A move is late if it is ready more than 40 ms after its tick was due. The tick rate is counted at
the viewer, between deaths and mazes.
"""

import argparse
import itertools
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.client import Tab, Visitor
from tests.support.server import Server


def watch(tab: Tab, seconds: float) -> list[tuple[float, dict]]:
    tab.until(lambda frame: frame["moves"] > 0)
    frames, ends_at = [], time.monotonic() + seconds
    while time.monotonic() < ends_at and tab.frame["status"] == "playing":
        frame = tab.receive("frame")
        frames.append((time.monotonic(), frame))
    return frames


def measure(server: Server, games: int, seconds: float) -> None:
    visitor = Visitor(server.url)
    try:
        paths = [
            visitor.new_game("pacman", agent="mcts", rules="competition") for _ in range(games)
        ]
        with ThreadPoolExecutor(games) as threads:
            tabs = list(threads.map(visitor.open, paths))
            watched = list(threads.map(watch, tabs, itertools.repeat(seconds)))
    finally:
        visitor.close()
    late, moves = (sum(tab.frame[key] for tab in tabs) for key in ("late_moves", "moves"))
    gaps = [
        (later - earlier, after["seq"] - before["seq"])
        for frames in watched
        for (earlier, before), (later, after) in itertools.pairwise(frames)
        if before["epoch"] == after["epoch"]
    ]
    elapsed, ticks = map(sum, zip(*gaps, strict=True))
    searches = [frame["search"] for frames in watched for _, frame in frames if frame["search"]]
    simulations = statistics.median(search["simulations"] for search in searches)
    print(
        f"{games} at once: {late} of {moves:,} moves late ({late / moves:.2%}), "
        f"{ticks / elapsed:.1f} ticks a second, {simulations:,.0f} simulations a move",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="a sixth as long for several")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder)).start()
        try:
            measure(server, 1, options.seconds)
            for games in (4, 12):
                measure(server, games, options.seconds / 6)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
