"""A level's PR over seven-point matches against itself, as GNU Backgammon's analysis rates them.

    python -m benchmarks.backgammon_matches

The peer imports each match and analyses it at 3 plies. PR is 500 times its error total over its
count of unforced plays and of close or actual cube decisions.
"""

import argparse
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from agents.backgammon.levels import LEVELS
from agents.core.estimates import Estimate, margin_of_mean
from benchmarks.backgammon_review import PLIES, played
from benchmarks.gnubg_review import losses_in, statistics_of
from games.backgammon.mat import write_mat
from games.backgammon.transcript import transcript_of

LENGTH = 7


def rating(lost: Sequence[float], decisions: Sequence[float]) -> Estimate:
    """The ratio of the totals, with each match as one sample."""
    losses, counts = 500 * np.array(lost), np.array(decisions)
    mean = losses.sum() / counts.sum()
    variance = np.var((losses - mean * counts) / counts.mean(), ddof=1)
    return Estimate(mean, margin_of_mean(variance, len(counts)), int(counts.sum()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", choices=LEVELS, default="master")
    parser.add_argument("--matches", type=int, choices=range(2, 1001), default=10, metavar="N")
    options, totals = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "match.mat")
        for number in range(options.matches):
            record = played([options.level] * 2, LENGTH, number)
            path.write_text(write_mat(transcript_of(record)), "utf-8")
            totals.append(np.sum(losses_in(statistics_of(path, PLIES)), axis=0))
    in_plays, in_cubes, plays, cubes = np.transpose(totals)
    for title, pr in {
        "Checker play": rating(in_plays, plays),
        "Cube": rating(in_cubes, cubes),
        "Overall": rating(in_plays + in_cubes, plays + cubes),
    }.items():
        print(f"{title:13} PR {pr:.2f} over {pr.count:,} decisions in {options.matches} matches")


if __name__ == "__main__":
    main()
