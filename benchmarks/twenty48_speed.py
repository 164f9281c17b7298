"""Moves a second beside TDL2048 (github.com/moporgic/TDL2048), and on one thread against two.

    python -m benchmarks.twenty48_speed --peer PATH/TO/2048

Both learn four 6-tuples from zero by TC(0.5), backwards after each game, for the same number of
games. Then each plays at 1-ply with what it has learned. They take turns on one core, so that both
meet the same state of the machine.
"""

import argparse
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from agents.core import make_learner
from agents.core.weights import save_weights
from agents.twenty48.autoplay import play_games
from agents.twenty48.network import load_network
from agents.twenty48.ntuple_td import SIX_TUPLES, Recipe, TupleLearner

MAX_SECONDS = 1800
REPORTS = 6  # of about a second each


class Speeds(NamedTuple):
    training: float
    playing: float
    score: float


def ours(games: int) -> Speeds:
    learner = TupleLearner(Recipe(SIX_TUPLES, moves=games * 100_000), seed=1)
    last = next(report for report in learner if report.games >= games)
    with tempfile.TemporaryDirectory() as folder:
        save_weights(learner.weights(), path := Path(folder, "weights.npz"))
        network = load_network(path)
    play_games(network, 1, seed=1)
    started = time.perf_counter()
    played = play_games(network, games, seed=1)
    playing = played.moves.sum() / (time.perf_counter() - started)
    return Speeds(last.metrics["moves"] / last.seconds, playing, played.scores.mean())


def theirs(program: Path, games: int) -> Speeds:
    """Under its own name for the tuples it has faster code, and it plays faster after a restart."""

    def run(*options: str) -> tuple[float, str]:
        command = [str(program), "-n", "4x6patt", *options]
        log = subprocess.check_output(command, text=True, timeout=MAX_SECONDS)
        blocks = [(float(rate), int(ms)) for ms, rate in re.findall(r"(\d+)ms ([\d.]+)ops", log)]
        return statistics.fmean(*zip(*blocks[: games // 1000], strict=True)), log

    with tempfile.TemporaryDirectory() as folder:
        count, weights = str(games // 1000), str(Path(folder, "peer.w"))
        training, _ = run("-t", count, "-l", "0.5", "-a", "1.0", "coherence", "-o", weights)
        playing, log = run("-i", weights, "-e", count)
    return Speeds(training, playing, float(re.findall(r"total: +avg=(\d+)", log)[-1]))


def threaded(name: str, threads: int) -> float:
    """Moves a second, once the first report has touched the tables."""
    reports = zip(range(REPORTS + 1), make_learner(name, seed=1, threads=threads), strict=False)
    return statistics.fmean(report.metrics["moves_per_second"] for n, report in reports if n)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="the built TDL2048 program")
    parser.add_argument("--games", type=int, default=5000, help="a multiple of 1,000")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--threads", type=int, help="compare training on so many with one")
    options = parser.parse_args()
    if options.peer:
        peer, games = options.peer.resolve(), options.games
        rounds = [(ours(games), theirs(peer, games)) for _ in range(options.rounds)]
        for column, title in enumerate(Speeds._fields):
            own, other = (statistics.median(each[n][column] for each in rounds) for n in (0, 1))
            print(f"{title}: {own:,.0f}, TDL2048 {other:,.0f}: {own / other:.2f}x", flush=True)
    for name in ("2048-risk", "2048") if options.threads else ():
        pairs = [[threaded(name, n) for n in (1, options.threads)] for _ in range(options.rounds)]
        one, several = map(statistics.median, zip(*pairs, strict=True))
        print(f"{name}: {several:,.0f} moves a second, one thread {one:,.0f}: {several / one:.2f}x")


if __name__ == "__main__":
    main()
