"""A server's memory with ten 2048 bots playing flat out, and how fast a person's move is answered.

    python -m benchmarks.server_load

The same server before the bots start is the baseline. Memory is the peak of its resident set.
"""

import itertools
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from benchmarks.startup import wait_for_other_games
from tests.support.client import Tab, Visitor, any_backgammon_action
from tests.support.server import Server

SHOWS = 10
SECONDS = 30


def play_backgammon(visitor: Visitor) -> None:
    """So that the other game's network and kernels are in memory too."""
    tab = visitor.open(visitor.new_game(mode="agent", level="master"))
    for _ in range(3):
        tab.act(any_backgammon_action(tab.until(lambda frame: frame["actor"] == 0)))


def person_plays(visitor: Visitor, server: psutil.Process, seconds: float) -> str:
    tab = visitor.open(visitor.new_game("2048", size=8))
    waits, memory, deadline = [], 0, time.monotonic() + seconds
    for key in itertools.cycle("SWNE"):
        if time.monotonic() > deadline:
            break
        started = time.perf_counter()
        tab.act(key)
        waits.append(1000 * (time.perf_counter() - started))
        family = [server, *server.children(recursive=True)]
        memory = max(memory, sum(process.memory_info().rss for process in family))
        time.sleep(0.1)
    slow = statistics.quantiles(waits, n=20)[-1]
    return (
        f"{memory / 1e6:4.0f} MB; a move is answered in {statistics.median(waits):.0f} ms, "
        f"95% within {slow:.0f} ms"
    )


def watch(tab: Tab, stop: threading.Event) -> tuple[float, float]:
    """Moves and frames a second."""
    tab.command("pace", 0)
    started, moves, frames = time.monotonic(), tab.frame["seq"], 0
    while not stop.is_set():
        tab.receive("frame")
        frames += 1
    seconds = time.monotonic() - started
    return (tab.frame["seq"] - moves) / seconds, frames / seconds


def measure(server: Server, visitor: Visitor) -> None:
    process, stop = psutil.Process(server.process.pid), threading.Event()
    play_backgammon(visitor)
    print(f"No bots:  {person_plays(visitor, process, SECONDS / 6)}", flush=True)
    tabs = [visitor.open(visitor.new_show("default")) for _ in range(SHOWS)]
    with ThreadPoolExecutor(SHOWS) as threads:
        watchers = [threads.submit(watch, tab, stop) for tab in tabs]
        try:
            print(f"{SHOWS} bots:  {person_plays(visitor, process, SECONDS)}")
        finally:
            stop.set()
    moves, frames = zip(*(watcher.result() for watcher in watchers), strict=True)
    print(f"Together {sum(moves):,.0f} moves a second; at most {max(frames):.0f} frames a second")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # A first start also runs a compiler beside the server, for under a minute.
        wait_for_other_games(Path(folder))
        cache = {"PLAYGROUND_CACHE_DIR": str(Path(folder) / "cache")}
        server = Server(Path(folder), env=cache).start()
        visitor = Visitor(server.url)
        try:
            measure(server, visitor)
        finally:
            visitor.close()
            server.kill()


if __name__ == "__main__":
    main()
