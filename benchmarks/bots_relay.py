"""Moves a second of one unpaced 2048 bot through the relay, on loopback.

    python -m benchmarks.bots_relay

The bot answers at once and the server referees and stores every move. The clock runs from the
relay's start to its exit. The same bot in the contest client, which has no server, is the peer.
"""

import json
import statistics
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks.bots_common import settled_server
from tests.support.bots import Editor, Relay, python_bot
from tests.support.client import Visitor
from tests.support.command import playground

ROUNDS = 3
SIZE = 5  # Turning in circles lasts for a thousand moves or two here.
GAMES = 5
BOT = python_bot("import sys\nfor n, line in enumerate(sys.stdin): print('SWNE'[n % 4])")


def through_relay(url: str, folder: Path) -> tuple[int, float]:
    link = Editor(Visitor(url), "/bots/2048/").practice_link(size=SIZE, games=GAMES)
    started = time.monotonic()
    with Relay(folder, link, bot=BOT) as relay:
        moves = sum(result["tally"]["moves"] for result in relay.results())
    return moves, moves / (time.monotonic() - started)


def in_contest_client() -> float:
    started = time.monotonic()
    options = ("-s", SIZE, "--games", GAMES, "--rounds", 50_000, "--seed", 1, "--json")
    games = json.loads(playground("2048", "contest", *options, BOT).stdout)["games"]
    return sum(game["rounds"] - game["invalid"] for game in games) / (time.monotonic() - started)


def processor_seconds(server: int) -> float:
    """Of the server, and of the relays and bots that have ended."""
    served, own = psutil.Process(server).cpu_times(), psutil.Process().cpu_times()
    return served.user + served.system + own.children_user + own.children_system


def main() -> None:
    with settled_server() as server, tempfile.TemporaryDirectory() as folder:
        before = processor_seconds(server.process.pid)
        rounds = [through_relay(server.url, Path(folder)) for _ in range(ROUNDS)]
        used = processor_seconds(server.process.pid) - before
    cost = 1000 * used / sum(moves for moves, _speed in rounds)
    speeds = [speed for _moves, speed in rounds]
    print(f"{rounds[0][0]} moves a round: {', '.join(f'{speed:.0f}' for speed in speeds)} a second")
    print(f"Through the relay:     {statistics.median(speeds):.0f} moves a second")
    print(f"Server, relay and bot: {cost:.2f} ms of processor time a move")
    print(f"In the contest client: {in_contest_client():.0f} moves a second")


if __name__ == "__main__":
    main()
