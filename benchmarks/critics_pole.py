"""How many seeds of each pole balancer reach 2,000, 10,000 and 100,000 steps.

python -m benchmarks.critics_pole
"""

import argparse
import statistics

from agents.core import Progress, make_learner

_GOAL = 100_000
_MARKS = (2000, 10_000, _GOAL)
_BOXES, _NETWORKS = "ase-ace", "anderson"
_ENTRANTS = {
    "ASE + ACE": (_BOXES, "default"),
    "ASE + ACE, noise and friction": (_BOXES, "paper"),
    "ASE alone": (_BOXES, "alone"),
    "BOXES": (_BOXES, "boxes"),
    "Two layers": (_NETWORKS, "default"),
    "No hidden units": (_NETWORKS, "linear"),
}


def summary(ends: list[Progress]) -> str:
    longest = [end.metrics["longest_trial"] for end in ends]
    parts = [f"{sum(steps >= mark for steps in longest)} reach {mark:,}" for mark in _MARKS]
    parts.append(f"median longest trial {statistics.median(longest):,.0f}")
    if trials := [end.games for end in ends if end.metrics["longest_trial"] >= _GOAL]:
        parts.append(f"median successful trial {statistics.median(trials):,.0f}")
    return f"of {len(ends)} seeds, " + ", ".join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--box-seeds", type=int, default=20)
    parser.add_argument("--network-seeds", type=int, default=10)
    options = parser.parse_args()
    for title, (name, preset) in _ENTRANTS.items():
        seeds = range(options.box_seeds if name == _BOXES else options.network_seeds)
        ends = [list(make_learner(name, seed=seed, preset=preset))[-1] for seed in seeds]
        print(f"{title:30} {summary(ends)}", flush=True)


if __name__ == "__main__":
    main()
