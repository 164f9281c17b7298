"""Seconds from starting `playground` to its first page and to the agent's first move.

    python -m benchmarks.startup

The first start has no data folder and no compiled kernels. Bare Daphne is the peer.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.support.client import Visitor, any_backgammon_action
from tests.support.server import Server

ROUNDS = 3
BARE_APPLICATION = """
async def application(scope, receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": []})
    await send({"type": "http.response.body"})
"""


def time_start(folder: Path) -> tuple[float, float]:
    started = time.monotonic()
    server = Server(folder, env={"PLAYGROUND_CACHE_DIR": str(folder / "cache")}).start()
    visitor = Visitor(server.url)
    try:
        assert visitor.get("/").status == 200
        first_page = time.monotonic() - started
        tab = visitor.open(visitor.new_game(mode="agent", level="master"))
        if tab.frame["actor"] == 0:
            tab.act(any_backgammon_action(tab.frame))
        tab.until(lambda frame: frame["actor"] == 0)
        return first_page, time.monotonic() - started
    finally:
        visitor.close()
        server.kill()


def wait_for_other_games(folder: Path) -> None:
    """Let a server finish the compiling that it does in the background after its first start."""
    server = Server(folder, env={"PLAYGROUND_CACHE_DIR": str(folder / "cache")}).start()
    visitor = Visitor(server.url)
    try:
        tab = visitor.open(visitor.new_game("2048"))
        tab.send(type="hint", seq=tab.frame["seq"])
        tab.receive("hint")
        visitor.open(visitor.new_game("pacman"))
    finally:
        visitor.close()
        server.kill()


def time_bare_daphne(folder: Path) -> float:
    (folder / "bare.py").write_text(BARE_APPLICATION)
    command = [sys.executable, "-m", "daphne", "--port", "{port}", "bare:application"]
    started = time.monotonic()
    server = Server(folder, command=command, cwd=folder).start()
    seconds = time.monotonic() - started
    server.kill()
    return seconds


def main() -> None:
    first, later, bare = [], [], []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as name:
            first.append(time_start(Path(name)))
            wait_for_other_games(Path(name))
            later.append(time_start(Path(name)))
            bare.append(time_bare_daphne(Path(name)))
    print(f"Median of {ROUNDS} starts   first page   agent's first move")
    for title, times in ("First start", first), ("Later start", later):
        page, move = map(statistics.median, zip(*times, strict=True))
        print(f"{title:20} {page:8.2f} s {move:18.2f} s")
    print(f"{'Bare Daphne':20} {statistics.median(bare):8.2f} s")


if __name__ == "__main__":
    main()
