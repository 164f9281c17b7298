"""Simulator calls that KLENT, its ablations and Gumbel AlphaZero need to reach one strength.

    python -m benchmarks.klent_efficiency [hex-7] [othello-6] [--methods NAME ...]

All use the lab's network and optimiser at a constant rate. Each time the calls have grown by a
quarter, the policy plays 100 games without search against UCT with 100 playouts.
"""

import argparse
import math
import statistics

from msgspec.structs import replace

from agents.klent.evaluation import score_against
from agents.klent.klent import KlentLearner
from agents.klent.recipe import LAB_DEFAULTS, lab_recipe

METHODS = {
    "klent": {},
    "az-32": {"method": "gumbel-az", "simulations": 32},
    "az-8": {"method": "gumbel-az", "simulations": 8},
    "alpha-0": {"alpha": 0},
    "beta-0": {"beta": 0},
    "lambda-0": {"trace_decay": 0},
    "lambda-1": {"trace_decay": 1},
}
# Half the points in Hex take only two phases of self-play, too few to compare.
_TARGETS = {"hex-7": 0.9, "othello-6": 0.5}
_GAMES, _GROWTH = 100, 1.25
_FIRST_TEST, _MOST_CALLS = 3000, 2_000_000


def calls_to_target(board: str, method: str, seed: int) -> float:
    """Interpolated between two tests, and infinite if the run never gets there."""
    recipe = lab_recipe(LAB_DEFAULTS | METHODS[method] | {"board": board, "calls": _MOST_CALLS})
    learner = KlentLearner(replace(recipe, cools=False), seed)
    target, tested, before = _TARGETS[board], 0, 0.0
    for report in learner:
        if report.games >= max(_FIRST_TEST, tested * _GROWTH):
            score = score_against(learner.network, "playouts", _GAMES, seed=report.games).mean
            if score >= target:
                return tested + (report.games - tested) * (target - before) / (score - before)
            tested, before = report.games, score
    return math.inf


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=list(_TARGETS))
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS)[:3])
    parser.add_argument("--seeds", type=int, default=3)
    options = parser.parse_args()
    for board in options.boards:
        first = None
        for method in options.methods:
            calls = [calls_to_target(board, method, seed) for seed in range(options.seeds)]
            first = first or statistics.fmean(calls)
            listed = ", ".join(f"{each:,.0f}" for each in calls)
            ratio = f"{statistics.fmean(calls) / first:.1f} times {options.methods[0]}'s"
            target = f"{_TARGETS[board]:.0%}"
            print(f"{board}, {method}: {listed} calls to score {target}; {ratio}", flush=True)


if __name__ == "__main__":
    main()
