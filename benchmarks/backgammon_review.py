"""Our review's PR beside GNU Backgammon's, both at 3 plies, on matches between all levels.

    python -m benchmarks.backgammon_review

Each player of each match is one sample. Both programs read the same .mat file.
GNU Backgammon's PR is 500 times its error total over its decisions.
"""

import argparse
import math
import statistics
import tempfile
import time
from pathlib import Path

import numpy as np

from agents.backgammon.levels import LEVELS
from agents.backgammon.review.judge import Judge
from agents.backgammon.review.report import review
from agents.core import make_agent
from agents.core.arena import play
from agents.core.estimates import estimate
from benchmarks.gnubg_review import losses_in, statistics_of
from games.backgammon import BACKGAMMON
from games.backgammon.mat import read_mat, write_mat
from games.backgammon.transcript import transcript_of
from games.core import Seed
from games.core.record import Record

PLIES = 3


def played(levels: list[str], length: int, number: int) -> Record:
    seed, settings = Seed.from_text("review").child(number), BACKGAMMON.settings({"length": length})
    agents = [make_agent("backgammon", level, seed=number) for level in levels]
    turns = list(play(BACKGAMMON, BACKGAMMON.start(settings), agents, seed))
    log, state = [entry for entry, _ in turns], turns[-1][1]
    return Record(
        game=BACKGAMMON.name,
        rules_version=BACKGAMMON.rules_version,
        settings=settings,
        players=levels,
        seed_hash=seed.commitment,
        seed=seed.hex,
        outcome=BACKGAMMON.outcome(state),
        log=log,
    )


def judged_match(folder: Path, number: int, length: int) -> tuple[Path, str]:
    """A match's file and the peer's statistics of it, which are made unless they are kept."""
    path, names = folder / f"{length}-{number}.mat", list(LEVELS)
    kept = path.with_suffix(".statistics")
    if not kept.exists():
        lap, first = divmod(number, len(names))
        levels = [names[first], names[(first + lap % (len(names) - 1) + 1) % len(names)]]
        path.write_text(write_mat(transcript_of(played(levels, length, number))), "utf-8")
        kept.write_text(statistics_of(path, PLIES), "utf-8")
    return path, kept.read_text("utf-8")


def print_agreement(ours: list[float], theirs: list[float]) -> None:
    correlation, count = statistics.correlation(ours, theirs), len(ours)
    low, high = (
        math.tanh(math.atanh(correlation) + sign * 1.96 / math.sqrt(count - 3)) for sign in (-1, 1)
    )
    mean = statistics.fmean(theirs)
    excess = estimate([100 * (a - b) / mean for a, b in zip(ours, theirs, strict=True)])
    print(f"Correlation {correlation:.3f} ({low:.3f} to {high:.3f}) over {count} players")
    print(f"Mean PR: ours {statistics.fmean(ours):.2f}, gnubg's {mean:.2f}; ours is {excess:+.1f}%")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=24)
    parser.add_argument("--length", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the matches and peer's work")
    options = parser.parse_args()
    judge, samples, seconds, games = Judge(), [], 0.0, 0
    totals = np.zeros((2, 2))  # of equity lost and of decisions, by us and by the peer
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for number in range(options.matches):
            path, theirs = judged_match(folder, number, options.length)
            started = time.process_time()
            report = review(read_mat(path.read_bytes()), judge, PLIES)
            seconds, games = seconds + time.process_time() - started, games + len(report.games)
            for seat, (checker, cube, plays, cubes) in enumerate(losses_in(theirs)):
                ours = report.ratings[seat].overall
                prs = ours.pr, 500 * (checker + cube) / (plays + cubes)
                totals += [(ours.lost, checker + cube), (ours.decisions, plays + cubes)]
                samples.append((report.players[seat], *prs))
    print(f"{'Level':13} Players   Ours  gnubg")
    for level in LEVELS:
        if rows := [prs for name, *prs in samples if name == level]:
            means = map(statistics.fmean, zip(*rows, strict=True))
            print("{:13} {:7} {:6.1f} {:6.1f}".format(level, len(rows), *means))
    print_agreement([ours for _, ours, _ in samples], [theirs for *_, theirs in samples])
    for title, (own, peers) in zip(("Equity lost", "Decisions counted"), totals, strict=True):
        print(f"{title}: ours {own:,.1f}, gnubg's {peers:,.1f}; ours is {own / peers - 1:+.1%}")
    print(f"Our review took {seconds / games:.1f} processor seconds a game, over {games} games")


if __name__ == "__main__":
    main()
