"""How long students wait for the expert's reply, if all of them move at the same moment.

    python -m benchmarks.klent_load [GAME] [--students N] [--moves N]

One student alone is the baseline.
"""

import argparse
import contextlib
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.support.client import Tab, Visitor
from tests.support.server import Server


def reply(tab: Tab) -> tuple[float, int]:
    """The seconds from a random move to the answer, and the answer's simulations."""
    started, seq = time.perf_counter(), tab.frame["seq"]
    tab.act(random.choice(tab.frame["legal"]["actions"]))
    frame = tab.until(lambda frame: frame["seq"] > seq + 1 or frame["status"] != "playing")
    thought = frame["thoughts"][1]
    return time.perf_counter() - started, thought["decision"]["positions"] if thought else 0


def measure(tabs: list[Tab], moves: int) -> str:
    replies: list[tuple[float, int]] = []
    with ThreadPoolExecutor(len(tabs)) as threads:
        for _ in range(moves):
            replies += threads.map(reply, [tab for tab in tabs if tab.frame["status"] == "playing"])
    waits, simulations = zip(*replies, strict=True)
    return (
        f"{len(tabs)} at once: {len(replies)} replies, in {statistics.median(waits):.2f} s and at "
        f"most {max(waits):.2f} s, after {statistics.median(simulations):,.0f} simulations"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="go")
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--moves", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as running:
        server = Server(Path(folder)).start()
        running.callback(server.kill)

        def student() -> Tab:
            visitor = running.enter_context(contextlib.closing(Visitor(server.url)))
            fields = {"mode": "agent", "level": "expert", "side": "0"}
            return visitor.open(visitor.new_game(f"boards/{options.game}", **fields))

        reply(first := student())  # The agent may have to compile.
        print(measure([first], options.moves), flush=True)
        print(measure([student() for _ in range(options.students)], options.moves))


if __name__ == "__main__":
    main()
