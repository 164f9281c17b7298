"""How soon a run draws its first point, and how much a run slows down play.

    python -m benchmarks.lab_latency

A point counts once it follows some training, and is asked for as often as the page asks.
A move is a person's at backgammon, until the expert agent has answered it. Stretches with and
without a run take turns, while a viewer follows the run as its page does.
"""

import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from playground.realtime.warmup import warm_up
from tests.support.client import Visitor, any_backgammon_action
from tests.support.lab import start_run
from tests.support.server import Server

LEARNERS = ("td-gammon", "2048")
GAMES = ("backgammon", "2048", "pacman", "checkers")
READING_SECONDS = 4
POLL_SECONDS = 0.2
STARTS, ROUNDS, MOVES = 3, 4, 50


def steer(visitor: Visitor, run: str, action: str) -> None:
    assert visitor.post(run + "steer", {"action": action}).status == 200


def wait_for_points(visitor: Visitor, run: str, known: int) -> None:
    while not any(visitor.get(f"{run}news?points={known}").json()["points"].get("games", ())):
        time.sleep(POLL_SECONDS)


def first_point(visitor: Visitor, learner: str, *, reads_form: bool = False) -> float:
    page = f"/lab/learners/{learner}/"
    if reads_form:
        visitor.post(page + "prepare", {})
        time.sleep(READING_SECONDS)
    started = time.monotonic()
    wait_for_points(visitor, run := start_run(visitor, page), 0)
    seconds = time.monotonic() - started
    steer(visitor, run, "stop")
    time.sleep(1)
    return seconds


def answer_times(visitor: Visitor) -> list[float]:
    """Each stretch plays the same games."""
    times: list[float] = []
    while len(times) < MOVES:
        game = visitor.new_game(mode="agent", level="expert", length=1, seed=len(times))
        tab = visitor.open(game)
        while len(times) < MOVES and tab.until(is_ours)["status"] != "finished":
            action, started = any_backgammon_action(tab.frame), time.perf_counter()
            tab.act(action)
            tab.until(is_ours)
            times += [1000 * (time.perf_counter() - started)] * action.startswith("move")
            time.sleep(0.03)
    return times


def is_ours(frame: dict) -> bool:
    return frame["actor"] == 0 or frame["status"] == "finished"


def watch(visitor: Visitor, run: str, done: threading.Event) -> None:
    known = scenes = 0
    while not done.wait(1):
        news = visitor.get(f"{run}news?points={known}&scenes={scenes}").json()
        known, scenes = known + len(news["points"].get("games", ())), news["scenes"]


def play_beside_a_run(visitor: Visitor, learner: str) -> list[float]:
    wait_for_points(visitor, run := start_run(visitor, f"/lab/learners/{learner}/"), 0)
    done = threading.Event()
    threading.Thread(target=watch, args=(visitor, run, done), daemon=True).start()
    try:
        return answer_times(visitor)
    finally:
        done.set()
        steer(visitor, run, "stop")
        time.sleep(2)


def compare_play(visitor: Visitor) -> None:
    answer_times(visitor)
    alone, beside = [], []
    for number in range(ROUNDS):
        alone += answer_times(visitor)
        beside += play_beside_a_run(visitor, LEARNERS[number % len(LEARNERS)])
    for title, index in ("Median", 9), ("95% within", 18):
        without, with_run = (statistics.quantiles(times, n=20)[index] for times in (alone, beside))
        print(
            f"{title} of {len(alone)} moves: {without:.1f} ms alone, {with_run:.1f} ms beside a "
            f"run: {with_run / without:.2f}x"
        )


def on_a_new_server(use: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder)).start()
        visitor = Visitor(server.url)
        try:
            visitor.open(visitor.new_game(mode="agent"))  # Until the server has settled.
            return use(visitor, *arguments, **options)
        finally:
            visitor.close()
            server.kill()


def main() -> None:
    for game in GAMES:
        warm_up(game).compile()
    for learner in LEARNERS:
        on_a_new_server(first_point, learner)  # Compiles.
        cold, read = (
            statistics.median(
                on_a_new_server(first_point, learner, reads_form=reads) for _ in range(STARTS)
            )
            for reads in (False, True)
        )
        print(
            f"{learner}: first point after {read:.1f} s once the form was open for "
            f"{READING_SECONDS} s, and {cold:.1f} s if the worker must start first",
            flush=True,
        )
    on_a_new_server(compare_play)


if __name__ == "__main__":
    main()
