"""Processor time of the server's part of a check: making fresh cases, and judging the answers."""

import statistics
import time

from playground.exercises.catalog import all_exercises
from playground.exercises.judge import judge
from tests.support.exercises import right_solution, runner, solutions

SEEDS = range(20)


def main() -> None:
    print("Median milliseconds: cases, a right solution, a wrong one")
    for exercise in all_exercises():
        making, judging = [], []
        for seed in SEEDS:
            started = time.process_time()
            exercise.cases(seed)
            making.append(time.process_time() - started)
        wrong = list(solutions(exercise.name, "wrong").values())[-1]
        with runner(exercise, "python") as reports:
            for source in (right_solution(exercise.name), wrong):
                judging.append([])
                for seed, report in zip(SEEDS, reports(source, SEEDS), strict=True):
                    started = time.process_time()
                    judge(exercise, seed, report)
                    judging[-1].append(time.process_time() - started)
        medians = (1000 * statistics.median(each) for each in (making, *judging))
        print(f"{exercise.name:17}", *(f"{each:6.1f}" for each in medians))


if __name__ == "__main__":
    main()
