"""Training moves a second beside TDL2048 (github.com/moporgic/TDL2048), on one core.

    python -m benchmarks.twenty48_training --peer PATH/TO/2048

Both learn the same network from zero by TC(0.5), backwards after each game, for the same number
of games. They take turns, so that both meet the same state of the machine.
"""

import argparse
import re
import statistics
import subprocess
from pathlib import Path

from agents.twenty48.ntuple_td import PRESETS, SIX_TUPLES, Recipe, TupleLearner
from agents.twenty48.tuples import Shapes

NETWORKS = {"four 6-tuples": SIX_TUPLES, "the shipped network": PRESETS["default"].shapes}
MAX_SECONDS = 1800


def ours(shapes: Shapes, games: int) -> tuple[float, float]:
    """Moves a second, and the mean score of the last 1,000 games."""
    reports = TupleLearner(Recipe(shapes, moves=games * 100_000), seed=1)
    last = next(report for report in reports if report.games >= games)
    return last.metrics["moves"] / last.seconds, last.metrics["mean_score"]


def theirs(program: Path, shapes: Shapes, games: int) -> tuple[float, float]:
    network = ["".join(f"{cell:x}" for cell in shape) for shape in shapes]
    command = [program, "-n", *network, "-t", str(games // 1000), "-l", "0.5"]
    command += ["-a", "1.0", "coherence"]
    log = subprocess.check_output(command, text=True, timeout=MAX_SECONDS)
    blocks = [(int(ms), float(rate)) for ms, rate in re.findall(r"(\d+)ms ([\d.]+)ops", log)]
    milliseconds, rates = zip(*blocks, strict=True)
    return statistics.fmean(rates, milliseconds), float(re.findall(r"local: +avg=(\d+)", log)[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, required=True, help="the built TDL2048 program")
    parser.add_argument("--games", type=int, default=5000, help="a multiple of 1,000")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    for title, shapes in NETWORKS.items():
        rounds = [
            (*ours(shapes, options.games), *theirs(options.peer.resolve(), shapes, options.games))
            for _ in range(options.rounds)
        ]
        speed, score, peer_speed, peer_score = map(statistics.median, zip(*rounds, strict=True))
        print(
            f"{title}: {speed:,.0f} moves a second, TDL2048 {peer_speed:,.0f}: "
            f"{speed / peer_speed:.2f}x (scores {score:,.0f} and {peer_score:,.0f})",
            flush=True,
        )


if __name__ == "__main__":
    main()
